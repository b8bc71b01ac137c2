#pragma once

#include <tickwork/math/rect.hpp>

namespace tw {

/// Which part of the world one frame shows. "Screen" means logical pixels of the project's view,
/// from its top left corner, whatever the size of the window.
struct ViewCamera {
  Vec2 position;  ///< The point of the world at the centre of the view.
  float zoom = 1;
  float rotation = 0;  ///< Radians. Turning the camera clockwise turns the picture the other way.
  Vec2 view_size;

  [[nodiscard]] Vec2 to_screen(Vec2 world_point) const;
  [[nodiscard]] Vec2 to_world(Vec2 screen_point) const;
  /// The smallest upright rectangle of the world that holds all that is shown.
  [[nodiscard]] Rect visible_area() const;
};

}  // namespace tw
