#include <algorithm>
#include <cfloat>
#include <numeric>

#include <tickwork/debug_overlay/debug_overlay.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/timeline/session.hpp>

#include "imgui_canvas.hpp"
#include "world_sections.hpp"

namespace tw {

struct DebugOverlay::State {
  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context{ImGui::CreateContext(),
                                                                 ImGui::DestroyContext};
  Picture font;
  float scale = 0;
  double last_seconds = 0;
  std::vector<float> frame_milliseconds;

  void set_scale(float wanted) {
    if (std::exchange(scale, wanted) == wanted) return;
    font = make_imgui_font(13 * scale);
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.AntiAliasedLines = style.AntiAliasedLinesUseTex = style.AntiAliasedFill = false;
    style.ScaleAllSizes(scale);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().LogFilename = nullptr;
  }

  void show_frames(float seconds) {
    constexpr std::size_t kept_frames = 120;
    std::vector<float>& times = frame_milliseconds;
    if (times.size() == kept_frames) times.erase(times.begin());
    times.push_back(seconds * 1000);
    const float mean = std::reduce(times.begin(), times.end()) / static_cast<float>(times.size());
    ImGui::Text("%.1f ms a frame, worst %.1f", mean, std::ranges::max(times));
    ImGui::PlotLines("##frames", times.data(), static_cast<int>(times.size()), 0, nullptr, 0,
                     FLT_MAX, {-1, 40 * scale});
  }

  void show_window(const DebugSubject& subject, float seconds, bool& open) {
    ImGui::SetNextWindowPos({8 * scale, 8 * scale}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({330 * scale, 420 * scale}, ImGuiCond_Once);
    if (ImGui::Begin("Debug (F2)", &open, ImGuiWindowFlags_HorizontalScrollbar)) {
      show_frames(seconds);
      if (subject.describe_renderer) ImGui::TextUnformatted(subject.describe_renderer().c_str());
      ImGui::Checkbox("Colliders (F4)", &subject.shows_colliders);
      const ReadScope scope(subject.session.world());
      if (ImGui::CollapsingHeader("World", ImGuiTreeNodeFlags_DefaultOpen)) {
        show_world_figures(subject.session);
      }
      if (ImGui::CollapsingHeader("Processes", ImGuiTreeNodeFlags_DefaultOpen)) show_process_tree();
    }
    ImGui::End();
  }
};

DebugOverlay::DebugOverlay() = default;
DebugOverlay::~DebugOverlay() = default;

bool DebugOverlay::handle(const DeviceEvent& event) {
  if (!open_ || !state_) return false;
  ImGui::SetCurrentContext(state_->context.get());
  ImGuiIO& io = ImGui::GetIO();
  if (event.kind == DeviceEvent::Kind::pointer_moved) {
    io.AddMousePosEvent(event.pointer.x, event.pointer.y);
  } else if (event.kind == DeviceEvent::Kind::scrolled) {
    io.AddMouseWheelEvent(-event.motion.x, event.motion.y);
    return io.WantCaptureMouse;
  } else if (event.kind == DeviceEvent::Kind::control &&
             event.control.device == DeviceKind::mouse) {
    if (event.control.code == static_cast<std::uint16_t>(MouseCode::left)) {
      io.AddMouseButtonEvent(ImGuiMouseButton_Left, event.is_push());
    }
    return io.WantCaptureMouse && event.is_push();
  }
  return false;
}

void DebugOverlay::draw(Canvas& overlay, const DebugSubject& subject) {
  if (!open_) {
    if (state_) state_->frame_milliseconds.clear();
    return;
  }
  if (!state_) state_ = std::make_unique<State>();
  ImGui::SetCurrentContext(state_->context.get());
  const Vec2 size = overlay.visible_area().size() * overlay.scale();
  constexpr float pixels_for_each_step = 700;
  state_->set_scale(std::max(tw::floor(size.y / pixels_for_each_step), 1.0F));
  const double since =
      subject.real_seconds - std::exchange(state_->last_seconds, subject.real_seconds);
  const bool just_opened = state_->frame_milliseconds.empty();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {size.x, size.y};
  io.DeltaTime = just_opened || since <= 0 ? 1.0F / 60 : static_cast<float>(since);
  ImGui::NewFrame();
  state_->show_window(subject, io.DeltaTime, open_);
  ImGui::Render();
  draw_imgui(*ImGui::GetDrawData(), state_->font, overlay);
}

}  // namespace tw
