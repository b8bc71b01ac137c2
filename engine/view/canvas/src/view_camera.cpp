#include <tickwork/canvas/view_camera.hpp>

namespace tw {

Vec2 ViewCamera::to_screen(Vec2 world_point) const {
  return (rotate(world_point - position, -rotation) * zoom) + (view_size / 2);
}

Vec2 ViewCamera::to_world(Vec2 screen_point) const {
  return position + rotate((screen_point - (view_size / 2)) / zoom, rotation);
}

Rect ViewCamera::visible_area() const {
  const Vec2 size = view_size / zoom;
  return Rect::from_center(position,
                           abs(rotate({size.x, 0}, rotation)) + abs(rotate({0, size.y}, rotation)));
}

}  // namespace tw
