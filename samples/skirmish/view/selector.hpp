#pragma once

#include <array>
#include <optional>

#include "hud.hpp"
#include "orders.hpp"
#include "viewpoint.hpp"

namespace skirmish {

/// The unit, building or mine that is drawn at a point of the world, or the empty handle.
[[nodiscard]] tw::Entity entity_at(tw::Vec2 point);

/// Turns clicks, drags and hot keys into `Select` commands.
class Selector {
public:
  void start_drag(const tw::ViewFrame& frame) { drag_start_ = frame.pointer_in_world(); }
  void cancel_drag() { drag_start_.reset(); }
  void update(tw::ViewFrame& frame, const Hud& hud, Viewpoint& viewpoint);
  void draw(const tw::ViewFrame& frame, tw::Canvas& screen) const;

private:
  [[nodiscard]] Units dragged_over(const tw::ViewFrame& frame, const Hud& hud);
  void read_hot_keys(tw::ViewFrame& frame, const Hud& hud, Viewpoint& viewpoint);

  std::optional<tw::Vec2> drag_start_;  ///< In the world, so that it holds while the view scrolls.
  tw::Entity last_clicked_;
  double last_click_seconds_ = 0;
  std::array<Units, 5> groups_;
};

}  // namespace skirmish
