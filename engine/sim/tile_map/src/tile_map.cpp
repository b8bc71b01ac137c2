#include <algorithm>
#include <tuple>

#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/entity/scene_member.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/tile_map/tile_map.hpp>

namespace tw {

const Key<TileMap> builtin::tile_map{detail::Builtin{}, "tw:tile_map"};
const Key<MapObjectSource> builtin::map_object{detail::Builtin{}, "tw:map_object"};

namespace {

auto change_order(const TileChange& change) {
  return std::tuple(change.layer, change.cell.y, change.cell.x);
}

auto first_change_from(auto& changes, int layer, IVec2 cell) {
  return std::ranges::lower_bound(changes, change_order({layer, cell}), {}, change_order);
}

const TileChange* find_change(const TileMap& state, int layer, IVec2 cell) {
  const auto found = first_change_from(state.changes, layer, cell);
  return found != state.changes.end() && found->layer == layer && found->cell == cell ? &*found
                                                                                      : nullptr;
}

bool shape_holds(const TileShape& shape, Vec2 point) {
  const auto count = static_cast<std::size_t>(shape.point_count);
  for (std::size_t index = 0; index < count; ++index) {
    const Vec2 from = shape.points[index];
    if (cross(shape.points[(index + 1) % count] - from, point - from) < 0) return false;
  }
  return count > 2;
}

tl::unexpected<Diagnostic> unknown_map(Name name) {
  const AllowHeap allow;
  return failure({.code = "map.unknown",
                  .message = concat({"the project has no map '", name, "'"}),
                  .remedy = viewed_world().content().suggest(TileMapAsset::kind, name.text())});
}

Result<> place_tile_map(Entity entity) {
  const TileMap& state = entity.read(builtin::tile_map);
  const Content& content = viewed_world().content();
  if (content.find<TileMapAsset>(state.map) == nullptr) return unknown_map(state.map);
  for (const auto& [class_name, prefab] : state.prefabs) {
    if (content.prefab(prefab) != nullptr) continue;
    const AllowHeap allow;
    return failure({.code = "scene.unknown_prefab",
                    .message = concat({"the project has no prefab '", prefab, "'"}),
                    .remedy = content.suggest(AssetKind::prefab, prefab.text())});
  }
  if (!state.spawn) return {};
  for (Entity above = entity.parent(); above; above = above.parent()) {
    const TileMap* outer = above.try_read(builtin::tile_map);
    if (outer != nullptr && outer->map == state.map) {
      const AllowHeap allow;
      return failure({.code = "map.spawns_itself",
                      .message = concat({"the map '", state.map, "' is placed inside itself"}),
                      .remedy = "Set \"spawn\" to false on the inner one."});
    }
  }
  TileMapRef(entity).spawn_objects();
  return {};
}

const detail::SceneMember tile_map_member(builtin::tile_map, place_tile_map);

}  // namespace

TileMapRef::TileMapRef(Entity entity)
    : entity_(entity),
      state_(&entity.read(builtin::tile_map)),
      asset_(viewed_world().content().find<TileMapAsset>(state_->map)) {
  if (asset_ != nullptr) return;
  const AllowHeap allow;
  throw Fault(unknown_map(state_->map).value());
}

int TileMapRef::layer(Name name) const {
  if (const int index = asset_->layer_index(name); index >= 0) return index;
  const AllowHeap allow;
  std::vector<std::string_view> names;
  names.reserve(asset_->layers.size());
  for (const MapLayer& each : asset_->layers) names.push_back(each.name.text());
  fail("map.unknown_layer", {"the map '", asset_->name, "' has no layer '", name, "'"},
       {suggest_name(name.text(), names)});
}

const MapLayer& TileMapRef::cells_of(int layer) const {
  const auto index = static_cast<std::size_t>(layer);
  if (index >= asset_->layers.size() || !asset_->layers[index].has_cells()) {
    fail("map.unknown_layer", {"layer ", layer, " of the map '", asset_->name, "' has no cells"},
         {"Name a tile layer or an IntGrid layer."});
  }
  return asset_->layers[index];
}

Tile TileMapRef::at(int layer, IVec2 cell) const {
  const MapLayer& cells = cells_of(layer);
  const TileChange* change = find_change(*state_, layer, cell);
  if (change == nullptr) return cells.at(cell);
  // A save may be older than the tilesets.
  const Tile tile{change->tile};
  return tile.kind() < asset_->kinds.size() ? tile : Tile{};
}

TileHit TileMapRef::at(Vec2 point, Name layer) const {
  if (!layer.empty()) static_cast<void>(this->layer(layer));
  const Vec2 local = entity_.world_transform().unapply(point);
  TileHit empty{.kind = &asset_->kind_of({})};
  for (auto index = static_cast<int>(asset_->layers.size()) - 1; index >= 0; --index) {
    const MapLayer& cells = asset_->layers[static_cast<std::size_t>(index)];
    if (!cells.has_cells() || (!layer.empty() && cells.name != layer)) continue;
    const IVec2 cell = cells.grid.cell_at(local);
    if (const Tile tile = at(index, cell)) return {index, cell, tile, &asset_->kind_of(tile)};
    if (empty.layer < 0 && cells.bounds.contains(cell)) empty = {index, cell, {}, empty.kind};
  }
  return empty;
}

bool TileMapRef::solid_at(Vec2 point) const {
  const Vec2 local = entity_.world_transform().unapply(point);
  for (std::size_t index = 0; index < asset_->layers.size(); ++index) {
    const MapLayer& cells = asset_->layers[index];
    if (!cells.has_cells()) continue;
    const IVec2 cell = cells.grid.cell_at(local);
    const Tile tile = at(static_cast<int>(index), cell);
    for (int number = 0; number < asset_->shape_count(cells, tile); ++number) {
      const TileShape shape = asset_->shape(cells, cell, tile, number);
      if (!shape.one_way && shape_holds(shape, local)) return true;
    }
  }
  return false;
}

IVec2 TileMapRef::cell_at(int layer, Vec2 point) const {
  return cells_of(layer).grid.cell_at(entity_.world_transform().unapply(point));
}

Vec2 TileMapRef::center_of(int layer, IVec2 cell) const {
  return entity_.world_transform().apply(cells_of(layer).grid.cell_box(cell).center());
}

void TileMapRef::for_each_tile(int layer, FunctionRef<void(IVec2, Tile)> visit) const {
  cells_of(layer).for_each_tile([&](IVec2 cell, Tile tile) {
    if (!changed(layer, cell)) visit(cell, tile);
  });
  for (const TileChange& change : state_->changes) {
    if (change.layer != layer) continue;
    if (const Tile tile = at(layer, change.cell)) visit(change.cell, tile);
  }
}

bool TileMapRef::changed(int layer, IVec2 cell) const {
  return find_change(*state_, layer, cell) != nullptr;
}

void TileMapRef::set(int layer, IVec2 cell, Tile tile) const {
  TW_ASSERT(tile.kind() < asset_->kinds.size(), "the tile is not one of '", asset_->name, "'");
  TW_ASSERT(min(cell.x, cell.y) >= -max_map_cell && max(cell.x, cell.y) <= max_map_cell,
            "the cell (", cell.x, ", ", cell.y, ") is too far out");
  if (!tile) tile = {};
  if (at(layer, cell) == tile) return;
  TileMap& state = entity_.get(builtin::tile_map);
  ++state.revision;
  const auto place = first_change_from(state.changes, layer, cell);
  if (!changed(layer, cell)) {
    state.changes.insert(place, {layer, cell, tile.bits});
  } else if (cells_of(layer).at(cell) == tile) {
    state.changes.erase(place);
  } else {
    place->tile = tile.bits;
  }
}

Name TileMapRef::prefab_for(const MapObject& object) const {
  if (object.class_name.empty()) return {};
  const auto found = state_->prefabs.find(object.class_name);
  if (found != state_->prefabs.end()) return found->second;
  return viewed_world().content().prefab(object.class_name) != nullptr ? object.class_name : Name();
}

void TileMapRef::spawn_objects() const {
  for (std::size_t layer = 0; layer < asset_->layers.size(); ++layer) {
    const std::vector<MapObject>& objects = asset_->layers[layer].objects;
    for (std::size_t index = 0; index < objects.size(); ++index) {
      const MapObject& object = objects[index];
      const Name prefab = prefab_for(object);
      if (prefab.empty()) continue;
      const MapObjectSource source{asset_->name, static_cast<int>(layer), static_cast<int>(index)};
      const PrefabOptions options{.name = object.name,
                                  .parent = entity_,
                                  .position = object.center(),
                                  .rotation = object.rotation};
      spawn_prefab(prefab, options, [&](Entity born) {
        born.set(builtin::map_object, source);
        if (Sprite* sprite = born.try_get(builtin::sprite)) {
          sprite->flip_x = sprite->flip_x != object.tile.has(Tile::flip_x);
          sprite->flip_y = sprite->flip_y != object.tile.has(Tile::flip_y);
        }
      });
    }
  }
}

const MapObject* map_object_of(Entity entity) {
  const MapObjectSource* source = entity.try_read(builtin::map_object);
  if (source == nullptr) return nullptr;
  const auto* map = viewed_world().content().find<TileMapAsset>(source->map);
  const auto layer = static_cast<std::size_t>(source->layer);
  const auto index = static_cast<std::size_t>(source->index);
  if (map == nullptr || layer >= map->layers.size()) return nullptr;
  return index < map->layers[layer].objects.size() ? &map->layers[layer].objects[index] : nullptr;
}

}  // namespace tw
