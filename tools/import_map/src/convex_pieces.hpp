#pragma once

#include <span>
#include <vector>

#include <tickwork/tile_map_asset/tile_map_asset.hpp>

namespace tw::maps {

inline constexpr std::size_t max_outline_points = 256;

/// Cuts a polygon, wound either way, into shapes that together cover it. One that crosses itself or
/// has no area gives its edges.
[[nodiscard]] std::vector<TileShape> convex_pieces(std::vector<Vec2> outline);
[[nodiscard]] std::vector<TileShape> line_pieces(std::span<const Vec2> points);

}  // namespace tw::maps
