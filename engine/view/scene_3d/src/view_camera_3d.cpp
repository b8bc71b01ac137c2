#include <cmath>

#include <tickwork/scene_3d/view_camera_3d.hpp>

namespace tw {

Vec2 ViewCamera3D::half_extent() const {
  const float up = orthographic_height > 0 ? orthographic_height / 2 : std::tan(field_of_view / 2);
  return {up * view_size.x / view_size.y, up};
}

std::optional<Vec2> ViewCamera3D::to_screen(Vec3 world_point) const {
  const Vec3 seen = inverse(rotation) * (world_point - position);
  if (-seen.z < near_distance) return std::nullopt;
  const Vec2 reach = half_extent() * (orthographic_height > 0 ? 1 : -seen.z);
  return ((Vec2{seen.x, -seen.y} / reach) + Vec2{1, 1}) * view_size / 2;
}

ViewRay ViewCamera3D::ray(Vec2 screen_point) const {
  const Vec2 side = ((screen_point * 2 / view_size) - Vec2{1, 1}) * half_extent();
  const Vec3 offset = rotation * Vec3{side.x, -side.y, 0};
  if (orthographic_height > 0) return {position + offset, forward()};
  return {position, normalize(forward() + offset)};
}

}  // namespace tw
