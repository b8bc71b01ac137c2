#include <algorithm>
#include <map>
#include <tuple>

#include <tickwork/editor_stage/picking.hpp>
#include <tickwork/entity/drawing.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/scenery/scenery.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/tile_map/tile_map.hpp>

#include "extent.hpp"

namespace tw::editor {
namespace {

struct PickHit {
  Entity entity;
  /// The greatest is in front.
  std::tuple<int, int, float, std::uint64_t> nearness;
};

/// Along a ray whose direction may have any length. Infinite for a miss.
float distance_to_box(const ViewRay& ray, const Box3& box) {
  float enter = 0;
  float leave = infinity;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const float from = ray.origin.*axis;
    if (ray.direction.*axis == 0) {
      if (from < box.low.*axis || from > box.high.*axis) return infinity;
      continue;
    }
    const float one = (box.low.*axis - from) / ray.direction.*axis;
    const float other = (box.high.*axis - from) / ray.direction.*axis;
    enter = max(enter, min(one, other));
    leave = min(leave, max(one, other));
  }
  return enter <= leave ? enter : infinity;
}

float distance_to_triangle(const ViewRay& ray, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = cross(b - a, c - a);
  const float slope = dot(ray.direction, normal);
  if (slope == 0) return infinity;
  const float along = dot(a - ray.origin, normal) / slope;
  const Vec3 point = ray.origin + (ray.direction * along);
  // A little slack, so that a ray cannot slip between two triangles that share an edge.
  const float slack = -1e-5F * length_squared(normal);
  const auto is_inside = [&](Vec3 from, Vec3 to) {
    return dot(cross(to - from, point - from), normal) >= slack;
  };
  return along >= 0 && is_inside(a, b) && is_inside(b, c) && is_inside(c, a) ? along : infinity;
}

float distance_to_model(Entity entity, const ViewRay& ray) {
  const Box3 box = own_extent(entity, Space::three_d);
  if (box.empty()) return infinity;
  Transform3D place = entity.world_transform_3d();
  ViewRay own{place.unapply(ray.origin)};
  place.position = {};
  own.direction = place.unapply(ray.direction);
  const float to_box = distance_to_box(own, box);
  const Model3D& look = entity.read(builtin::model);
  const ModelCollision& mesh = viewed_world().content().find<ModelAsset>(look.asset)->collision;
  if (to_box == infinity || !look.node.empty() || mesh.triangles.empty()) return to_box;
  float nearest = infinity;
  for (std::size_t at = 0; at + 2 < mesh.triangles.size(); at += 3) {
    nearest = min(nearest, distance_to_triangle(own, mesh.points[mesh.triangles[at]],
                                                mesh.points[mesh.triangles[at + 1]],
                                                mesh.points[mesh.triangles[at + 2]]));
  }
  return nearest;
}

bool sprite_covers(Entity entity, const Sprite& sprite, Vec2 point) {
  const Content& content = viewed_world().content();
  const SheetAsset* sheet = content.sheet(sprite.sheet);
  const Transform place = entity.world_transform();
  if (sheet == nullptr || static_cast<std::size_t>(sprite.frame) >= sheet->frames.size() ||
      place.scale.x * place.scale.y == 0)
    return false;
  const SheetFrame& frame = sheet->frames[sprite.frame];
  const Vec2 flip{sprite.flip_x ? -1.0F : 1.0F, sprite.flip_y ? -1.0F : 1.0F};
  const Vec2 texel =
      ((place.unapply(point) - sprite.offset) * flip) + frame.pivot + frame.rect.min();
  const ImageAsset* image = content.image(sheet->image);
  if (image == nullptr || !frame.rect.contains(texel)) return false;
  const IVec2 cell = floor_to_int(texel);
  const std::size_t alpha = (4 * ((static_cast<std::size_t>(cell.y) * image->width) + cell.x)) + 3;
  constexpr int faintest = 16;
  return alpha < image->pixels.size() && image->pixels[alpha] >= faintest;
}

void add_flat_hits(const Stage& stage, Entity entity, Vec2 point, std::vector<PickHit>& hits) {
  const Sprite* sprite = entity.try_read(builtin::sprite);
  if (sprite != nullptr && sprite->visible && sprite_covers(entity, *sprite, point)) {
    hits.push_back({entity,
                    {sprite->screen_space ? INT32_MAX : sprite->layer, sprite->sort_y ? 2 : 1,
                     sprite->sort_y ? entity.position().y : 0, stage.order_of(entity)}});
  }
  const TileMap* map = entity.try_read(builtin::tile_map);
  if (map != nullptr && map->visible && TileMapRef(entity).at(point)) {
    hits.push_back({entity, {map->layer, 0, 0, stage.order_of(entity)}});
  }
}

std::vector<std::string> owners_of(const Stage& stage, std::vector<PickHit> hits) {
  std::ranges::sort(hits, std::greater(), &PickHit::nearness);
  std::vector<std::string> ids;
  for (const PickHit& hit : hits) {
    const Stage::Node* owner = stage.owner_of(hit.entity);
    if (owner != nullptr && std::ranges::count(ids, owner->id) == 0) ids.push_back(owner->id);
  }
  return ids;
}

}  // namespace

std::vector<std::string> pick_icons(const Stage& stage, const Viewpoint& view, Vec2 pixel) {
  const ReadScope scope(stage.world());
  const ViewCamera3D camera = view.camera();
  std::vector<PickHit> hits;
  for (const Mark& mark : marks_of(stage, view.space)) {
    const std::optional<Vec2> seen = camera.to_screen(mark.position);
    if (seen && tw::distance(*seen, pixel) <= mark_radius * view.ui_scale)
      hits.push_back({mark.entity, {0, 0, 0, stage.order_of(mark.entity)}});
  }
  return owners_of(stage, std::move(hits));
}

std::vector<std::string> pick(const Stage& stage, const Viewpoint& view, Vec2 pixel) {
  const ReadScope scope(stage.world());
  const ViewRay ray = view.camera().ray(pixel);
  std::vector<PickHit> hits;
  for_each_drawn(view.space, [&](Entity entity) {
    if (view.space == Space::two_d) {
      add_flat_hits(stage, entity, {ray.origin.x, ray.origin.y}, hits);
    } else if (const float away = distance_to_model(entity, ray); away != infinity) {
      hits.push_back({entity, {0, 0, -away, stage.order_of(entity)}});
    }
  });
  return owners_of(stage, std::move(hits));
}

std::vector<std::string> pick_inside(const Stage& stage, const Viewpoint& view, Rect area) {
  const ReadScope scope(stage.world());
  const ViewCamera3D camera = view.camera();
  std::map<std::size_t, const Stage::Node*> owners;  // By rank. Null if a part lies outside.
  const auto note = [&](Entity entity, Vec3 point) {
    const Stage::Node* owner = stage.owner_of(entity);
    if (owner == nullptr) return;
    const std::optional<Vec2> seen = camera.to_screen(point);
    const auto noted = owners.try_emplace(owner->rank, owner).first;
    if (!seen || !area.contains(*seen)) noted->second = nullptr;
  };
  for_each_drawn(view.space, [&](Entity entity) {
    const Box3 box = own_extent(entity, view.space);
    if (box.empty()) return;
    const Transform3D place = place_of(entity, view.space);
    for (const Vec3 corner : corners_of(box)) note(entity, place.apply(corner));
  });
  for (const Mark& mark : marks_of(stage, view.space)) note(mark.entity, mark.position);
  std::vector<std::string> ids;
  for (const auto& [rank, owner] : owners) {
    if (owner != nullptr) ids.push_back(owner->id);
  }
  return ids;
}

Vec3 landing_point(const Stage& stage, const Viewpoint& view, Vec2 pixel) {
  const ViewRay ray = view.camera().ray(pixel);
  if (view.space == Space::two_d) return {ray.origin.x, ray.origin.y, 0};
  const ReadScope scope(stage.world());
  float nearest = infinity;
  for_each_drawn(view.space,
                 [&](Entity entity) { nearest = min(nearest, distance_to_model(entity, ray)); });
  if (nearest != infinity) return ray.origin + (ray.direction * nearest);
  const std::optional<Vec3> ground = view.on_plane(pixel, {}, {0, 1, 0});
  if (ground && tw::distance(*ground, view.focus) < 10 * view.distance) return *ground;
  return view.on_plane(pixel, view.focus, view.camera().forward()).value_or(view.focus);
}

ViewCamera game_camera(const Stage& stage) {
  const Vec2 size = to_vec2(stage.assets().game_view_size());
  const std::optional<PlacedCamera> camera = active_camera(stage.world());
  if (!camera) return {.position = size / 2, .view_size = size};
  return {camera->position, camera->zoom, camera->rotation, size};
}

void approach_camera(const Stage& stage, Viewpoint& view) {
  constexpr float working_distance = 22;
  constexpr float look_ahead = 10;
  if (view.space != Space::three_d || view.distance < 3 * working_distance) return;
  const ReadScope scope(stage.world());
  query(builtin::camera_3d).read([&](Entity entity, const Camera3D& /*camera*/) {
    const Transform3D place = entity.world_transform_3d();
    view.focus = place.position + (place.rotation * Vec3{0, 0, -look_ahead});
    view.distance = working_distance;
  });
}

Box3 bounds_of(const Stage& stage, Space space, std::span<const std::string> ids) {
  const ReadScope scope(stage.world());
  Box3 all;
  for (const std::string& id : ids) {
    const Entity entity = stage.find(id);
    if (!entity.alive()) continue;
    const Box3 box = whole_extent(entity, space, {});
    all.include(box.empty() ? place_of(entity, space).position : box.low);
    if (!box.empty()) all.include(box.high);
  }
  return all;
}

}  // namespace tw::editor
