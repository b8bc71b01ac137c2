#include <tickwork/child_process/child_process.hpp>
#include <tickwork/platform/event_pump.hpp>
#include <tickwork/platform/window.hpp>

#include "session.hpp"

namespace tw::editor {
namespace {

/// A signal does not end a wait for events, so Ctrl+C is looked for this often.
constexpr double longest_wait_seconds = 0.5;
constexpr double retry_seconds = 0.03;

ui::Host host_in(Window& window, Clipboard& clipboard) {
  return {.clipboard = &clipboard,
          .set_cursor = [&window](Cursor cursor) { window.set_cursor(cursor); },
          .set_text_input =
              [&window](std::optional<Rect> caret) {
                caret ? window.start_text_input(*caret) : window.stop_text_input();
              }};
}

}  // namespace

Result<Ending> run_in_window(const ProgramOptions& options) {
  Result<Window> window =
      Window::open({.title = "Tickwork", .size = options.size, .is_tool = true});
  if (!window) {
    if (window.error().code == "window.no_display")
      window.error().remedy = "Run it on a desktop, or draw it once with --screenshot FILE.png.";
    return failure(window.error());
  }
  Result<Renderer> renderer = Renderer::create(
      {.window_extensions = Window::vulkan_extensions(),
       .make_surface = [&](void* instance) { return window->make_surface(instance); }});
  if (!renderer) return failure(renderer.error());
  EventPump pump;
  SystemClipboard clipboard;
  Session session(options, *renderer, host_in(*window, clipboard), EventPump::wake);

  std::string title;
  bool is_stale = true;
  while (!was_interrupted()) {
    const IVec2 size = window->size_pixels();
    is_stale = session.update(size, window->display_scale()) || is_stale;
    if (session.bad_option) return failure(*session.bad_option);
    if (session.ending) return *session.ending;
    if (std::exchange(title, session.title()) != session.title()) window->set_title(title);
    const bool can_draw = !window->minimised();
    if (is_stale && can_draw) {
      const Result<bool> shown = renderer->present(session.draw(size));
      if (!shown) return failure(shown.error());
      is_stale = !*shown;
    }
    const double longest = is_stale && can_draw ? retry_seconds : longest_wait_seconds;
    const double seconds = std::min(session.seconds_to_wait().value_or(longest), longest);
    for (const DeviceEvent& event : pump.wait(static_cast<float>(seconds))) {
      session.hear(event);
      // A slow frame queues many events, and each must find what the one before it made.
      if (event.kind == DeviceEvent::Kind::control)
        is_stale = session.update(size, window->display_scale()) || is_stale;
    }
  }
  return Ending::quit;
}

}  // namespace tw::editor
