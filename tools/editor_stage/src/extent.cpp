#include "extent.hpp"

#include <algorithm>

#include <tickwork/entity/query.hpp>
#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/tile_map/tile_map.hpp>

namespace tw::editor {
namespace {

void include_flat(Box3& box, Vec2 point) { box.include({point.x, point.y, 0}); }

Box3 part_extent(const ModelAsset& model, int root) {
  std::vector<Affine> placed;
  place_nodes(model, {}, placed);
  const Affine to_root = inverse(placed[root]);
  std::vector<bool> inside(placed.size());
  Box3 box;
  for (auto index = static_cast<std::size_t>(root); index < placed.size(); ++index) {
    const ModelNode& node = model.nodes[index];
    inside[index] = std::cmp_equal(index, root) || (node.parent >= 0 && inside[node.parent]);
    if (!inside[index] || node.mesh < 0 || model.meshes[node.mesh].bounds.empty()) continue;
    const Box3 moved = (to_root * placed[index]).apply(model.meshes[node.mesh].bounds);
    box.include(moved.low);
    box.include(moved.high);
  }
  return box;
}

Box3 model_extent(const Model3D* look, const Content& content) {
  if (look == nullptr || !look->visible) return {};
  const auto* model = content.find<ModelAsset>(look->asset);
  if (model == nullptr) return {};
  const int root = look->node.empty() ? -1 : model->node_index(look->node);
  return root < 0 ? model->bounds : part_extent(*model, root);
}

}  // namespace

std::array<Vec3, 8> corners_of(const Box3& box) {
  std::array<Vec3, 8> corners;
  for (unsigned bits = 0; bits < corners.size(); ++bits) {
    corners[bits] = {((bits & 1U) != 0 ? box.high : box.low).x,
                     ((bits & 2U) != 0 ? box.high : box.low).y,
                     ((bits & 4U) != 0 ? box.high : box.low).z};
  }
  return corners;
}

Box3 own_extent(Entity entity, Space space) {
  const Content& content = viewed_world().content();
  if (space == Space::three_d) return model_extent(entity.try_read(builtin::model), content);
  Box3 box;
  const Sprite* sprite = entity.try_read(builtin::sprite);
  const SheetAsset* sheet =
      sprite != nullptr && sprite->visible ? content.sheet(sprite->sheet) : nullptr;
  if (sheet != nullptr && static_cast<std::size_t>(sprite->frame) < sheet->frames.size()) {
    const SheetFrame& frame = sheet->frames[sprite->frame];
    const Vec2 flip{sprite->flip_x ? -1.0F : 1.0F, sprite->flip_y ? -1.0F : 1.0F};
    include_flat(box, sprite->offset - (frame.pivot * flip));
    include_flat(box, sprite->offset + ((frame.rect.size() - frame.pivot) * flip));
  }
  const TileMap* shown = entity.try_read(builtin::tile_map);
  if (const auto* map =
          shown != nullptr && shown->visible ? content.find<TileMapAsset>(shown->map) : nullptr) {
    include_flat(box, map->area.min());
    include_flat(box, map->area.max());
  }
  return box;
}

Box3 whole_extent(Entity entity, Space space, const Transform3D& frame) {
  Box3 whole;
  const auto add = [&](Entity part) {
    const Box3 own = own_extent(part, space);
    if (own.empty()) return;
    const Transform3D place = place_of(part, space);
    for (const Vec3 corner : corners_of(own)) whole.include(frame.unapply(place.apply(corner)));
  };
  add(entity);
  for (const Entity inside : entity.descendants()) add(inside);
  return whole;
}

void for_each_drawn(Space space, FunctionRef<void(Entity)> visit) {
  const auto each_with = [&](const auto& key) {
    query(key).read([&](Entity entity, const auto& look) {
      if (look.visible) visit(entity);
    });
  };
  if (space == Space::three_d) return each_with(builtin::model);
  each_with(builtin::tile_map);
  each_with(builtin::sprite);
}

std::vector<Entity> sprites_in_order(const Stage& stage) {
  std::vector<Entity> sprites;
  query(builtin::sprite).read([&](Entity entity, const Sprite& sprite) {
    if (sprite.visible && !sprite.sheet.empty()) sprites.push_back(entity);
  });
  const auto order = [&](Entity entity) { return stage.order_of(entity); };
  // An entity that was edited is born again, and so comes last. The rest are in order already.
  const auto edited = std::ranges::is_sorted_until(sprites, {}, order);
  std::ranges::sort(edited, sprites.end(), {}, order);
  std::ranges::inplace_merge(sprites, edited, {}, order);
  return sprites;
}

std::vector<Mark> marks_of(const Stage& stage, Space space) {
  std::vector<Mark> marks;
  const auto add = [&](Entity entity, MarkKind kind) {
    marks.push_back({entity, kind, place_of(entity, space).position});
  };
  const auto add_each = [&](const auto& key, MarkKind kind) {
    query(key).read([&](Entity entity, const auto& /*value*/) { add(entity, kind); });
  };
  if (space == Space::three_d) {
    add_each(builtin::light, MarkKind::light);
    add_each(builtin::camera_3d, MarkKind::camera);
  } else {
    add_each(builtin::camera, MarkKind::camera);
  }
  for (const auto& [id, node] : stage.nodes()) {
    if (node.space != space || node.drawn) continue;
    const Entity entity = node.entity;
    if (entity.has(builtin::light) || entity.has(builtin::camera_3d) || entity.has(builtin::camera))
      continue;
    add(entity, stage.problems().contains(id) ? MarkKind::problem : MarkKind::point);
  }
  std::ranges::sort(marks, {}, [&](const Mark& mark) { return stage.order_of(mark.entity); });
  return marks;
}

}  // namespace tw::editor
