#include <tickwork/editor_stage/stage_picture.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/physics/physics_2d.hpp>
#include <tickwork/physics/physics_3d.hpp>
#include <tickwork/state/current_world.hpp>

#include "colors.hpp"
#include "extent.hpp"
#include "pen.hpp"

namespace tw::editor {

void StagePicture::line(Vec3 from, Vec3 to, Color color, float width) {
  const Pen pen(canvas_, view_.ui_scale);
  if (view_.space == Space::two_d) {
    const ViewCamera flat = view_.camera_2d();
    return pen.line(flat.to_screen({from.x, from.y}), flat.to_screen({to.x, to.y}), color, width);
  }
  // An end that is behind the eye has no pixel, so the line is cut a little in front of it.
  const ViewCamera3D& camera = scene_.camera;
  const auto depth_of = [&](Vec3 point) {
    return dot(point - camera.position, camera.forward()) - (2 * camera.near_distance);
  };
  if (depth_of(from) < depth_of(to)) std::swap(from, to);
  if (depth_of(from) <= 0) return;
  if (depth_of(to) < 0) to = lerp(from, to, depth_of(from) / (depth_of(from) - depth_of(to)));
  const std::optional<Vec2> start = camera.to_screen(from);
  const std::optional<Vec2> end = camera.to_screen(to);
  if (start && end) pen.line(*start, *end, color, width);
}

void StagePicture::ring(Vec3 center, Vec3 one, Vec3 other, Color color) {
  constexpr int steps = 48;
  const auto point = [&](int step) {
    const Vec2 way = from_angle(tau * static_cast<float>(step) / steps);
    return center + (one * way.x) + (other * way.y);
  };
  for (int step = 0; step < steps; ++step) line(point(step), point(step + 1), color);
}

void StagePicture::add_colliders(const Stage& stage) {
  const ReadScope scope(stage.world());
  if (view_.space == Space::three_d) {
    // Unlike a selection, they are hidden by what is in front, or a level would be all lines.
    const float lift = 0.01F;
    return outline_physics_3d([&](Vec3 from, Vec3 to, OutlineKind kind) {
      const Vec3 eye = scene_.camera.position;
      // Short lines are faint, so that a mesh or a far shape does not paint over its model.
      const float length_units =
          tw::distance(from, to) / (view_.units_per_pixel(from) * view_.ui_scale);
      const float alpha = clamp(length_units / 120, 0.12F, 0.9F);
      scene_.line(lerp(from, eye, lift), lerp(to, eye, lift),
                  {color_of(kind).with_alpha(alpha), view_.ui_scale});
      scene_.line(from, to, {color_of(kind).with_alpha(alpha / 10), view_.ui_scale, true});
    });
  }
  outline_physics_2d([&](Vec2 from, Vec2 to, OutlineKind kind) {
    line({from.x, from.y}, {to.x, to.y}, color_of(kind));
  });
  const auto add_circles = [&](const auto& key, Color color) {
    query(key).read([&](Entity entity, const auto& circle) {
      ring(place_of(entity, Space::two_d).position, {circle.radius, 0}, {0, circle.radius}, color);
    });
  };
  add_circles(builtin::footprint, color_of(OutlineKind::kinematic).with_alpha(0.7F));
  add_circles(builtin::sensor, color_of(OutlineKind::trigger).with_alpha(0.5F));
}

void StagePicture::add_selection(const Stage& stage, std::string_view id) {
  const ReadScope scope(stage.world());
  const Entity entity = stage.find(id);
  if (!entity.alive()) return;
  if (view_.space == Space::three_d) add_reach(entity);
  const Transform3D place = place_of(entity, view_.space);
  const Box3 box = whole_extent(entity, view_.space, place);
  if (box.empty()) {
    const std::optional<Vec2> seen = view_.camera().to_screen(place.position);
    if (seen && stage.space_of(id) == view_.space)
      Pen(canvas_, view_.ui_scale).circle(*seen, mark_radius + 3, selection_color, 1.5F);
    return;
  }
  const std::array corners = corners_of(box);
  const unsigned count = view_.space == Space::two_d ? 4 : 8;
  for (unsigned bits = 0; bits < count; ++bits) {
    for (unsigned axis = 1; axis < count; axis *= 2) {
      if ((bits & axis) != 0) continue;
      line(place.apply(corners[bits]), place.apply(corners[bits | axis]), selection_color, 1.5F);
    }
  }
}

void StagePicture::add_reach(Entity entity) {
  const Transform3D place = entity.world_transform_3d();
  const Vec3 from = place.position;
  const Vec3 right = place.rotation * Vec3{1, 0, 0};
  const Vec3 up = place.rotation * Vec3{0, 1, 0};
  const Vec3 ahead = place.rotation * Vec3{0, 0, -1};
  const float stride = 140 * view_.ui_scale * view_.units_per_pixel(from);
  if (const Camera3D* camera = entity.try_read(builtin::camera_3d)) {
    const ViewCamera3D lens{.field_of_view = camera->field_of_view,
                            .orthographic_height = camera->orthographic_height,
                            .view_size = to_vec2(assets_->game_view_size())};
    const bool is_parallel = lens.orthographic_height > 0;
    const Vec2 half = lens.half_extent() * (is_parallel ? 1 : stride);
    for (const Vec2 way : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
      const auto side = [&](Vec2 at) { return (right * at.x * half.x) + (up * at.y * half.y); };
      const Vec3 far_end = from + (ahead * stride);
      line(is_parallel ? from + side(way) : from, far_end + side(way), camera_color);
      line(far_end + side(way), far_end + side(perpendicular(way)), camera_color);
    }
  }
  const Light* light = entity.try_read(builtin::light);
  if (light == nullptr) return;
  const Color color = lit_handle_color.with_alpha(0.8F);
  if (light->kind == LightKind::point) {
    ring(from, right * light->range, up * light->range, color);
    ring(from, right * light->range, ahead * light->range, color);
    ring(from, ahead * light->range, up * light->range, color);
    return;
  }
  const bool is_spot = light->kind == LightKind::spot;
  const Vec2 reach =
      is_spot ? from_angle(light->outer_angle) * light->range : Vec2{1, 0.12F} * stride;
  const Vec3 end = from + (ahead * reach.x);
  ring(is_spot ? end : from, right * reach.y, up * reach.y, color);
  for (const Vec3 side : {right, up, -right, -up})
    line(is_spot ? from : from + (side * reach.y), end + (side * reach.y), color);
}

}  // namespace tw::editor
