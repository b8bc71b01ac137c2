#pragma once

#include <vector>

#include <tickwork/tile_map_asset/tile_map_asset.hpp>

#include "node.hpp"

namespace tw::maps {

/// The "properties" of anything in a Tiled file, as an object or null.
[[nodiscard]] Json read_tiled_properties(Node owner);
/// Tiled has called this "type", then "class", then "type" again.
[[nodiscard]] Name read_tiled_class(Node owner);

/// Changes what `node` gives, so that an instance can be read over its template. Not the tile.
void read_tiled_object(Node node, MapObject& object);

/// Of a shape with an area or a length, from its position and before rotation.
[[nodiscard]] std::vector<Vec2> outline_of(const MapObject& object);
/// In an isometric grid, Tiled measures along the grid's own axes, in heights of a cell.
void project_isometric(MapObject& object, const MapGrid& grid);

}  // namespace tw::maps
