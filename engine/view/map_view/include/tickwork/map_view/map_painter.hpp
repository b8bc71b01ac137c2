#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/entity/entity.hpp>
#include <tickwork/entity/function_ref.hpp>
#include <tickwork/tile_map_asset/tile_map_asset.hpp>

namespace tw {

struct MapStyle {
  Transform place;
  int layer = 0;
  Color tint;
  double seconds = 0;  ///< The clock of animated tiles.
  bool parallax = true;
};

/// Draws the part of a map that can be seen. Keep one from frame to frame.
class MapPainter {
public:
  struct FilledCell {
    IVec2 cell;
    Tile tile;
    Vec2 order;
  };

  /// As its file has it.
  void draw(Canvas& canvas, const TileMapAsset& map, const MapStyle& style = {});
  /// Every entity's map, with gameplay's changes. The world must be current for reading.
  /// `position_of` says where an entity is in this frame.
  void draw_entities(Canvas& canvas, double seconds, FunctionRef<Vec2(Entity)> position_of);

private:
  void draw_layers(Canvas& canvas, const TileMapAsset& map, const MapStyle& style, Entity owner);
  [[nodiscard]] float reach_of(const TileMapAsset& map);

  std::unordered_map<std::uint64_t, float> reaches_;
  std::vector<FilledCell> cells_;
};

}  // namespace tw
