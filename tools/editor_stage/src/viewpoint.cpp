#include <tickwork/editor_stage/viewpoint.hpp>

#include "extent.hpp"

namespace tw::editor {
namespace {

constexpr float view_angle = 0.9F;
constexpr float least_zoom = 1.0F / 256;
constexpr float most_zoom = 256;
constexpr float least_distance = 0.02F;
constexpr float most_distance = 20000;
constexpr float radians_per_unit = 0.007F;

}  // namespace

ViewCamera3D Viewpoint::camera() const {
  if (space == Space::two_d) {
    return {.position = {center.x, center.y, -1},
            .rotation = {1, 0, 0, 0},
            .orthographic_height = size.y / zoom,
            .view_size = size};
  }
  const Quat rotation = Quat::from_euler({pitch, yaw, 0});
  // With no perspective, standing further back changes only what is cut off.
  const float away = orthographic ? (distance * 2) + 20 : distance;
  return {.position = focus + (rotation * Vec3{0, 0, away}),
          .rotation = rotation,
          .field_of_view = view_angle,
          .orthographic_height = orthographic ? 2 * distance * tw::tan(view_angle / 2) : 0,
          .near_distance = distance / 200,
          .far_distance = max(1000.0F, distance * 20),
          .view_size = size};
}

float Viewpoint::units_per_pixel(Vec3 point) const {
  const ViewCamera3D lens = camera();
  const float depth = lens.orthographic_height > 0
                          ? 1
                          : max(dot(point - lens.position, lens.forward()), lens.near_distance);
  return 2 * lens.half_extent().y * depth / size.y;
}

std::optional<Vec3> Viewpoint::on_plane(Vec2 pixel, Vec3 origin, Vec3 normal) const {
  const ViewRay ray = camera().ray(pixel);
  const float slope = dot(ray.direction, normal);
  if (tw::abs(slope) < 0.01F) return std::nullopt;
  const float along = dot(origin - ray.origin, normal) / slope;
  if (along < 0) return std::nullopt;
  return ray.origin + (ray.direction * along);
}

void Viewpoint::pan(Vec2 travel) {
  if (space == Space::two_d) {
    center -= travel / zoom;
  } else {
    focus += camera().rotation * Vec3{-travel.x, travel.y, 0} * units_per_pixel(focus);
  }
}

void Viewpoint::orbit(Vec2 travel) {
  const Vec2 turn = travel * (radians_per_unit / ui_scale);
  yaw = wrap_angle(yaw - turn.x);
  pitch = clamp(pitch - turn.y, -pi / 2, pi / 2);
}

void Viewpoint::look(Vec2 travel) {
  const Vec3 eye = focus - (camera().forward() * distance);
  orbit(travel / 2);
  focus = eye + (camera().forward() * distance);
}

void Viewpoint::fly(Vec3 step) { focus += camera().rotation * step * distance; }

void Viewpoint::zoom_at(Vec2 pixel, float factor) {
  pan((size / 2) - pixel);
  if (space == Space::two_d) {
    zoom = clamp(zoom * factor, least_zoom, most_zoom);
  } else {
    distance = clamp(distance / factor, least_distance, most_distance);
  }
  pan(pixel - (size / 2));
}

void Viewpoint::frame(const Box3& box, float share) {
  if (box.empty() || !is_finite(length(box.size()))) return;
  if (space == Space::two_d) {
    const Vec2 room = size * share / max(Vec2{box.size().x, box.size().y}, Vec2{8, 8});
    center = {box.center().x, box.center().y};
    zoom = clamp(min(room.x, room.y), least_zoom, most_zoom);
    // Whole steps keep pixel art even.
    if (zoom > 2) zoom = tw::floor(zoom);
    return;
  }
  focus = box.center();
  const Quat to_view = inverse(camera().rotation);
  const float slope = tw::tan(view_angle / 2) * share;
  float needed = least_distance;
  for (const Vec3 corner : corners_of(box)) {
    const Vec3 seen = to_view * (corner - focus);
    const float side = max(tw::abs(seen.x) * size.y / size.x, tw::abs(seen.y));
    needed = max(needed, (side / slope) + (orthographic ? 0 : seen.z));
  }
  distance = min(needed, most_distance);
}

}  // namespace tw::editor
