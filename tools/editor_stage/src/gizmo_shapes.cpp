#include <tickwork/editor_stage/gizmo.hpp>

#include "gizmo_axes.hpp"

namespace tw::editor {
namespace {

constexpr float grip_reach = 8;

float distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const float span = distance_squared(from, to);
  const float along = span > 0 ? clamp(dot(point - from, to - from) / span, 0.0F, 1.0F) : 0;
  return tw::distance(point, lerp(from, to, along));
}

bool is_inside_corners(Vec2 point, const std::vector<Vec2>& corners) {
  float sides = 0;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    sides += sign(cross(corners[(at + 1) % corners.size()] - corners[at], point - corners[at]));
  }
  return tw::abs(sides) == static_cast<float>(corners.size());
}

/// All of a ring that faces the eye, and otherwise its nearer half.
std::vector<Vec3> ring_points(Vec3 axis, Vec3 any_spoke, Vec3 to_eye) {
  const bool is_whole = tw::abs(dot(axis, to_eye)) > 0.9F;
  const Vec3 near = is_whole ? any_spoke : normalize(to_eye - (axis * dot(axis, to_eye)));
  constexpr int steps = 64;
  std::vector<Vec3> points;
  for (int step = 0; step <= steps; ++step) {
    const Vec2 way =
        from_angle((static_cast<float>(step) / steps - 0.5F) * (is_whole ? tau : 3.6F));
    points.push_back((near * way.x) + (cross(axis, near) * way.y));
  }
  return points;
}

}  // namespace

std::vector<HandleShape> Gizmo::shapes(const Viewpoint& view) const {
  const ViewCamera3D camera = view.camera();
  const float arm = gizmo_arm * view.ui_scale * view.units_per_pixel(origin);
  const Vec3 to_eye = towards_eye(camera, origin);
  std::vector<HandleShape> all;
  const auto add = [&](GizmoHandle handle, const std::vector<Vec3>& points) {
    HandleShape shape{handle};
    for (const Vec3 point : points) {
      const std::optional<Vec2> seen = camera.to_screen(origin + (point * arm));
      if (!seen) return;
      shape.pixels.push_back(*seen);
    }
    all.push_back(std::move(shape));
  };
  const bool is_flat = view.space == Space::two_d;
  for (int index = 0; index < 3; ++index) {
    const Vec3 axis = axes * unit_axis(index);
    const Vec3 one = axes * unit_axis(index + 1);
    const Vec3 other = axes * unit_axis(index + 2);
    const float facing = tw::abs(dot(axis, to_eye));
    const auto handle = static_cast<GizmoHandle>(index);
    if (tool == GizmoTool::rotate) {
      if (!is_flat || index == 2) add(handle, ring_points(axis, one, to_eye));
      continue;
    }
    if (facing < 0.98F) add(handle, {axis * 0.14F, axis});
    if (tool == GizmoTool::move && !is_flat && facing > 0.2F) {
      constexpr float inner = 0.26F;
      constexpr float outer = 0.48F;
      add(static_cast<GizmoHandle>(index + 3),
          {(one + other) * inner, (one * outer) + (other * inner), (one + other) * outer,
           (one * inner) + (other * outer)});
    }
  }
  if (tool != GizmoTool::rotate) add(GizmoHandle::center, {Vec3{}});
  return all;
}

std::optional<GizmoHandle> Gizmo::handle_at(const Viewpoint& view, Vec2 pixel) const {
  std::optional<GizmoHandle> found;
  float nearest = grip_reach * view.ui_scale;
  for (const auto& [handle, pixels] : shapes(view)) {
    float gap = infinity;
    if (handle == GizmoHandle::center) {
      if (tw::distance(pixel, pixels.front()) <= (grip_reach + 2) * view.ui_scale) return handle;
    } else if (!is_axis(handle)) {
      if (is_inside_corners(pixel, pixels)) gap = 3 * view.ui_scale;
    } else {
      for (std::size_t at = 1; at < pixels.size(); ++at)
        gap = min(gap, distance_to_segment(pixel, pixels[at - 1], pixels[at]));
    }
    if (gap > nearest) continue;
    nearest = gap;
    found = handle;
  }
  return found;
}

}  // namespace tw::editor
