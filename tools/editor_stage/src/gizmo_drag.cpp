#include <cmath>

#include <tickwork/editor_stage/gizmo.hpp>

#include "gizmo_axes.hpp"

namespace tw::editor {
namespace {

constexpr float least_factor = 0.01F;

float tidied(float value, double parts = 1000) {
  return static_cast<float>(std::round(value * parts) / parts) + 0.0F;  // The sum makes -0 into 0.
}

Json tidy_number(float value, double parts = 1000) {
  const float tidy = tidied(value, parts);
  return tidy == tw::floor(tidy) && tw::abs(tidy) < 1e9F ? Json(to_int(tidy)) : Json(tidy);
}

Json rotation_json(Quat rotation, Space space) {
  constexpr double parts = 100'000;
  const Vec3 angles = to_euler(rotation);
  if (space == Space::two_d) return tidy_number(angles.z, parts);
  return Json::array(
      {tidy_number(angles.x, parts), tidy_number(angles.y, parts), tidy_number(angles.z, parts)});
}

}  // namespace

float snapped(float value, float step) { return step > 0 ? tw::round(value / step) * step : value; }

Transform3D GizmoChange::applied_to(const Stance& stance, Space space) const {
  Transform3D local = stance.local;
  const Vec3 spoke = stance.world.position - gizmo.origin;
  const Vec3 stretched = gizmo.axes * ((inverse(gizmo.axes) * spoke) * factor);
  const Vec3 travel = offset + (Quat::around(axis, angle) * stretched) - spoke;
  // As a difference, so that what did not move keeps every bit.
  const Transform3D above{.rotation = stance.parent.rotation, .scale = stance.parent.scale};
  local.position += above.unapply(travel);
  const bool is_mirrored = space == Space::two_d && above.scale.x * above.scale.y < 0;
  if (angle != 0) {
    local.rotation =
        to_unit(Quat::around(inverse(above.rotation) * axis, is_mirrored ? -angle : angle) *
                local.rotation);
  }
  local.scale = local.scale * factor;
  return local;
}

std::string GizmoChange::text(Space space) const {
  if (gizmo.tool == GizmoTool::rotate) return concat({tidied(degrees(angle), 10), "°"});
  const Vec3 shown = gizmo.tool == GizmoTool::move ? offset : factor;
  std::string words = concat({"x ", tidied(shown.x, 100), "   y ", tidied(shown.y, 100)});
  if (space == Space::three_d) words += concat({"   z ", tidied(shown.z, 100)});
  return words;
}

GizmoDrag::GizmoDrag(const Gizmo& gizmo, GizmoHandle handle, const Viewpoint& view, Vec2 pixel)
    : change_{.gizmo = gizmo},
      handle_(handle),
      first_pixel_(pixel),
      last_pixel_(pixel),
      first_grip_(grip(view, pixel)) {}

const GizmoChange& GizmoDrag::move_to(const Viewpoint& view, Vec2 pixel, const SnapSteps& steps) {
  if (change_.gizmo.tool == GizmoTool::move) slide(view, pixel, steps.distance);
  if (change_.gizmo.tool == GizmoTool::rotate) turn(view, pixel, steps.angle);
  if (change_.gizmo.tool == GizmoTool::scale) stretch(view, pixel, steps.factor);
  last_pixel_ = pixel;
  return change_;
}

std::optional<Vec3> GizmoDrag::grip(const Viewpoint& view, Vec2 pixel) const {
  const Gizmo& gizmo = change_.gizmo;
  const ViewCamera3D camera = view.camera();
  if (handle_ == GizmoHandle::center) return view.on_plane(pixel, gizmo.origin, camera.forward());
  const Vec3 axis = gizmo.axes * unit_axis(axis_index(handle_));
  if (!is_axis(handle_)) return view.on_plane(pixel, gizmo.origin, axis);
  // Of the planes that hold the axis, this one faces the eye most.
  const Vec3 to_eye = towards_eye(camera, gizmo.origin);
  return view.on_plane(pixel, gizmo.origin, normalize(to_eye - (axis * dot(axis, to_eye))));
}

void GizmoDrag::slide(const Viewpoint& view, Vec2 pixel, float step) {
  const std::optional<Vec3> now = grip(view, pixel);
  if (!first_grip_) first_grip_ = now;
  if (!now) return;
  const Gizmo& gizmo = change_.gizmo;
  // Along the world's axes it lands on the grid. Along its own it goes by whole steps.
  const bool is_free = handle_ == GizmoHandle::center;
  const Quat axes = is_free ? Quat{} : gizmo.axes;
  change_.offset = {};
  for (int index = 0; index < (view.space == Space::two_d ? 2 : 3); ++index) {
    if (!is_free && (index == axis_index(handle_)) != is_axis(handle_)) continue;
    const Vec3 axis = axes * unit_axis(index);
    const float start = axes == Quat{} ? dot(gizmo.origin, axis) : 0;
    change_.offset += axis * (snapped(start + dot(*now - *first_grip_, axis), step) - start);
  }
}

void GizmoDrag::turn(const Viewpoint& view, Vec2 pixel, float step) {
  const Gizmo& gizmo = change_.gizmo;
  const ViewCamera3D camera = view.camera();
  const std::optional<Vec2> hub = camera.to_screen(gizmo.origin);
  if (!hub) return;
  swept_ += wrap_angle(angle_of(pixel - *hub) - angle_of(last_pixel_ - *hub));
  change_.axis = gizmo.axes * unit_axis(axis_index(handle_));
  const bool points_away = dot(change_.axis, towards_eye(camera, gizmo.origin)) < 0;
  change_.angle = snapped(points_away ? swept_ : -swept_, step);
}

void GizmoDrag::stretch(const Viewpoint& view, Vec2 pixel, float step) {
  const auto settled = [&](float factor) {
    return max(snapped(factor, step), max(step, least_factor));
  };
  if (!is_axis(handle_)) {
    // Right or up grows it: by an arm's length, to twice the size.
    const Vec2 travel = (pixel - first_pixel_) / (gizmo_arm * view.ui_scale);
    const float even = settled(tw::pow(2, clamp(travel.x - travel.y, -10.0F, 10.0F)));
    change_.factor = {even, even, view.space == Space::two_d ? 1 : even};
    return;
  }
  const std::optional<Vec3> now = grip(view, pixel);
  if (!now || !first_grip_) return;
  const Vec3 own = unit_axis(axis_index(handle_));
  const Vec3 axis = change_.gizmo.axes * own;
  const float before = dot(*first_grip_ - change_.gizmo.origin, axis);
  if (before == 0) return;
  const float factor = settled(dot(*now - change_.gizmo.origin, axis) / before);
  change_.factor = Vec3{1, 1, 1} + (own * (factor - 1));
}

Json vector_json(Vec3 vector, Space space) {
  Json numbers = Json::array({tidy_number(vector.x), tidy_number(vector.y)});
  if (space == Space::three_d) numbers.push_back(tidy_number(vector.z));
  return numbers;
}

Json changed_members(const Transform3D& before, const Transform3D& after, Space space) {
  Json members = Json::object();
  const auto compare = [&](std::string_view name, const Json& old_value, Json value) {
    if (!(old_value == value)) members.set(name, std::move(value));
  };
  compare("position", vector_json(before.position, space), vector_json(after.position, space));
  compare("rotation", rotation_json(before.rotation, space), rotation_json(after.rotation, space));
  if (before.scale == after.scale) return members;
  // Rounding would flatten a model that was drawn in millimetres, and is scaled down to suit.
  Json scale = Json::array();
  for (int index = 0; index < (space == Space::two_d ? 2 : 3); ++index) {
    const float factor = dot(after.scale, unit_axis(index));
    scale.push_back(tidy_number(factor, tw::abs(factor) < 0.1F ? 1e7 : 1e3));
  }
  members.set("scale", std::move(scale));
  return members;
}

}  // namespace tw::editor
