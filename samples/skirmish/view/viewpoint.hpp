#pragma once

#include "hud.hpp"
#include "theme.hpp"

namespace skirmish {

/// The camera. It belongs to the view, so it stays put while time is rewound.
class Viewpoint {
public:
  /// Scrolls and zooms, and sets the frame's camera.
  void update(tw::ViewFrame& frame, const Hud& hud);
  void look_at(tw::Vec2 point) { position_ = point; }

private:
  void begin_round(const Hud& hud);
  void steer(const tw::ViewFrame& frame);

  tw::Vec2 position_;
  float zoom_ = 1;
  tw::Vec2 last_pointer_;
  int round_ = 0;
};

}  // namespace skirmish
