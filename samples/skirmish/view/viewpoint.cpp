#include "viewpoint.hpp"

#include "computer.hpp"
#include "terrain.hpp"

namespace skirmish {
namespace {

constexpr float scroll_pixels_per_second = 440;

float edge_push(float pointer, float size) {
  constexpr float margin = 2;
  if (pointer < margin) return -1;
  return pointer >= size - margin ? 1.0F : 0.0F;
}

}  // namespace

void Viewpoint::update(tw::ViewFrame& frame, const Hud& hud) {
  if (std::exchange(round_, hud.round) != hud.round) begin_round(hud);
  if (hud.phase != Phase::title) steer(frame);

  // The map's bottom edge may come up as far as the panels' top.
  const tw::Vec2 half = frame.view_size() / (2 * zoom_);
  const tw::Vec2 hidden{0, layout::tallest_panel / zoom_};
  position_ = tw::clamp(position_, half, terrain().grid().area().max() - half + hidden);
  frame.camera.zoom = zoom_;
  frame.camera.position = {tw::round(position_.x * zoom_) / zoom_,
                           tw::round(position_.y * zoom_) / zoom_};
}

void Viewpoint::begin_round(const Hud& hud) {
  const Units keeps = pieces_of(hud.side, Kind::keep);
  const bool at_home = !keeps.empty() && hud.mode != Mode::horde;
  position_ = at_home ? keeps.front().position() : terrain().grid().area().center();
  zoom_ = hud.mode == Mode::horde ? 0.5F : 1;
}

void Viewpoint::steer(const tw::ViewFrame& frame) {
  const tw::LocalInput& input = frame.input;
  const tw::Vec2 pointer = input.pointer();
  tw::Vec2 push{input.axis("scroll_x"), input.axis("scroll_y")};
  if (input.held("mouse:middle")) {
    position_ -= (pointer - last_pointer_) / zoom_;
  } else if (input.has_pointer() && !input.held("mouse:left")) {
    push += {edge_push(pointer.x, layout::view.width), edge_push(pointer.y, layout::view.height)};
  }
  last_pointer_ = pointer;
  position_ += push * (scroll_pixels_per_second * frame.time.frame_seconds / zoom_);

  if (input.wheel() == 0) return;
  const float zoom = tw::clamp(zoom_ * (input.wheel() > 0 ? 2 : 0.5F), 0.5F, 2.0F);
  position_ += (pointer - layout::view.center()) * ((1 / zoom_) - (1 / zoom));
  zoom_ = zoom;
}

}  // namespace skirmish
