#pragma once

#include <optional>

#include "card.hpp"
#include "panels.hpp"
#include "selector.hpp"

namespace skirmish {

/// Turns the mouse and the command card into orders for the selection.
class Commander {
public:
  void update(tw::ViewFrame& frame, const Hud& hud, const Panels& panels, Viewpoint& viewpoint);
  /// Drops whatever was half done, when a menu opens.
  void stand_down();
  /// The drag box, the building that is being placed, and where the last order pointed.
  void draw(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& world,
            tw::Canvas& screen) const;

private:
  struct Marker {
    tw::Vec2 where;
    tw::Color color;
    double seconds = -1;
  };

  void press(tw::ViewFrame& frame, const Hud& hud, const CardButton& button);
  void finish_aiming(tw::ViewFrame& frame, const Hud& hud, tw::Vec2 point);
  void give_obvious_order(tw::ViewFrame& frame, const Hud& hud, tw::Vec2 point);
  void mark(const tw::ViewFrame& frame, tw::Vec2 where, tw::Color color);

  Selector selector_;
  std::optional<CardButton> aiming_;  ///< A button that is waiting for a place.
  bool dragging_minimap_ = false;
  Marker marker_;
};

}  // namespace skirmish
