#pragma once

#include <cstdint>

#include <tickwork/entity/entity.hpp>
#include <tickwork/entity/function_ref.hpp>
#include <tickwork/state/map.hpp>
#include <tickwork/tile_map_asset/tile_map_asset.hpp>

namespace tw {

/// A cell that differs from the map's file.
struct TileChange {
  int layer = 0;
  IVec2 cell;
  std::uint32_t tile = 0;
  TW_FIELDS(layer, cell, tile)
};

/// Shows a map, with its origin at the entity. A scene's member "tile_map".
struct TileMap {
  Name map;
  /// When a scene places the map, each object of one of these classes is born as that prefab, and
  /// so is each whose class is itself the name of a prefab.
  Map<Name, Name> prefabs;
  bool spawn = true;
  Vector<TileChange> changes;  ///< By layer, row and column. Use `TileMapRef::set`.
  std::uint32_t revision = 0;  ///< Goes up with each change.

  /// It is drawn behind the sprites of this layer. A layer of the map that has a whole number as
  /// its property "layer" has that added.
  int layer = 0;
  Color tint;
  bool visible = true;
  Vector<Name> hidden_layers;
  TW_FIELDS(map, prefabs, spawn, changes, revision, cosmetic(layer), cosmetic(tint),
            cosmetic(visible), cosmetic(hidden_layers))
};

/// Which object of which map an entity was born from.
struct MapObjectSource {
  Name map;
  int layer = 0;
  int index = 0;
  TW_FIELDS(map, layer, index)
};

namespace builtin {
extern const Key<TileMap> tile_map;
extern const Key<MapObjectSource> map_object;
}  // namespace builtin

/// What was found at a point. It is false if that is no tile.
struct TileHit {
  int layer = -1;  ///< An index into the map's layers; -1 if none has a cell there.
  IVec2 cell;
  Tile tile;
  const TileKind* kind = nullptr;  ///< Never null: an empty cell has a kind with nothing set.

  explicit operator bool() const { return static_cast<bool>(tile); }
};

/// An entity's map, with gameplay's changes. Points are in the world. Make one when it is needed,
/// and do not keep it across a wait. A view may use all but `set` and `spawn_objects`.
class TileMapRef {
public:
  /// Faults if the entity has no `TileMap`, or the project no such map.
  explicit TileMapRef(Entity entity);

  [[nodiscard]] const TileMapAsset& asset() const { return *asset_; }
  /// The index of the first layer of that name. Faults if there is none.
  [[nodiscard]] int layer(Name name) const;

  [[nodiscard]] Tile at(int layer, IVec2 cell) const;
  /// The front tile at the point, in the layers of that name or else in any. With none, the front
  /// cell there.
  [[nodiscard]] TileHit at(Vec2 point, Name layer = {}) const;
  /// Whether the point is in a collision shape that is not one-way.
  [[nodiscard]] bool solid_at(Vec2 point) const;
  [[nodiscard]] IVec2 cell_at(int layer, Vec2 point) const;
  [[nodiscard]] Vec2 center_of(int layer, IVec2 cell) const;
  /// Each filled cell, in a fixed order. `visit` must not change the map.
  void for_each_tile(int layer, FunctionRef<void(IVec2, Tile)> visit) const;

  /// `Tile{}` empties the cell, which may lie outside the layer's bounds.
  void set(int layer, IVec2 cell, Tile tile) const;
  /// Whether the cell differs from the file.
  [[nodiscard]] bool changed(int layer, IVec2 cell) const;

  /// The prefab that stands for the object, or the empty name.
  [[nodiscard]] Name prefab_for(const MapObject& object) const;
  /// Births those prefabs as the entity's children, each at its object's centre. A scene does this
  /// itself unless `spawn` is false.
  void spawn_objects() const;

private:
  [[nodiscard]] const MapLayer& cells_of(int layer) const;

  Entity entity_;
  const TileMap* state_;
  const TileMapAsset* asset_;
};

/// The object that the entity was born from, for its size and properties; or null.
[[nodiscard]] const MapObject* map_object_of(Entity entity);

}  // namespace tw
