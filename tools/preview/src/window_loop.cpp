#include "window_loop.hpp"

#include <chrono>
#include <thread>

#include <tickwork/platform/event_pump.hpp>
#include <tickwork/render/renderer.hpp>

namespace tw::preview {
namespace {

class Steering {
public:
  Viewpoint viewpoint;
  bool wants_to_close = false;

  void hear(const DeviceEvent& event) {
    if (event.kind == DeviceEvent::Kind::quit) wants_to_close = true;
    if (event.kind == DeviceEvent::Kind::pointer_moved) {
      const Vec2 step = event.pointer - std::exchange(pointer_, event.pointer);
      if (!dragging_) return;
      viewpoint.dragged += step;
      viewpoint.panned += step / viewpoint.zoom;
    }
    if (event.kind != DeviceEvent::Kind::control) return;
    const std::string name = to_string(event.control);
    if (name == "mouse:left" || name == "mouse:middle") dragging_ = event.is_push();
    if (!event.is_push()) return;
    if (name == "mouse:wheel_up") viewpoint.zoom = min(viewpoint.zoom * 1.25F, 4096.0F);
    if (name == "mouse:wheel_down") viewpoint.zoom = max(viewpoint.zoom / 1.25F, 0.05F);
    if (name == "key:right") ++viewpoint.part_steps;
    if (name == "key:left") --viewpoint.part_steps;
    if (name == "key:home") viewpoint = {};
    if (name == "key:escape") wants_to_close = true;
  }

private:
  Vec2 pointer_;
  bool dragging_ = false;
};

}  // namespace

Result<> run_window(const WindowOptions& options, const Compose& compose,
                    const std::function<bool()>& keep_going) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  Result<Window> window = Window::open(options);
  if (!window) return failure(window.error());
  Result<Renderer> renderer = Renderer::create(
      {.window_extensions = Window::vulkan_extensions(),
       .make_surface = [&](void* instance) { return window->make_surface(instance); }});
  if (!renderer) return failure(renderer.error());

  EventPump pump;
  Steering steering;
  for (const auto opened = Clock::now(); !steering.wants_to_close && keep_going();) {
    const auto start = Clock::now();
    for (const DeviceEvent& event : pump.poll()) steering.hear(event);
    steering.viewpoint.seconds = Seconds(start - opened).count();
    if (!window->minimised()) {
      const Result<bool> shown =
          renderer->present(compose(window->size_pixels(), steering.viewpoint));
      if (!shown) return failure(shown.error());
    }
    std::this_thread::sleep_until(start + Seconds(0.9 / window->refresh_rate_hz()));
  }
  return {};
}

}  // namespace tw::preview
