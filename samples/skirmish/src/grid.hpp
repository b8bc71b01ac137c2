#pragma once

#include <cstddef>
#include <string_view>

#include <tickwork/math/rect.hpp>
#include <tickwork/state/containers.hpp>
#include <tickwork/state/fields.hpp>

namespace skirmish {

inline constexpr float tile_pixels = 16;

[[nodiscard]] constexpr tw::IVec2 tile_at(tw::Vec2 point) {
  return tw::floor_to_int(point / tile_pixels);
}

/// A square of tiles, such as a building stands on.
struct Plot {
  tw::IVec2 corner;  ///< Its top left tile.
  int tiles = 1;     ///< Along each side.
  TW_FIELDS(corner, tiles)

  /// The one whose centre is nearest to the point.
  [[nodiscard]] static constexpr Plot around(tw::Vec2 point, int tiles) {
    const float reach = static_cast<float>(tiles - 1) * tile_pixels / 2;
    return {tile_at(point - tw::Vec2{reach, reach}), tiles};
  }
  [[nodiscard]] constexpr tw::Rect area() const {
    const tw::Vec2 from = tw::to_vec2(corner) * tile_pixels;
    const float side = static_cast<float>(tiles) * tile_pixels;
    return {from.x, from.y, side, side};
  }
  [[nodiscard]] constexpr Plot grown(int margin) const {
    return {corner - tw::IVec2{margin, margin}, tiles + (2 * margin)};
  }
  bool operator==(const Plot&) const = default;
};

[[nodiscard]] constexpr tw::Vec2 center_of(tw::IVec2 tile) { return Plot{tile}.area().center(); }

/// Which tiles can be walked on. Everything beyond its edges is blocked.
class Grid {
public:
  /// `row` has a letter for each tile, as in a map: '.' and ':' are open.
  void add_row(std::string_view row);
  void set_open(Plot plot, bool open);

  [[nodiscard]] tw::IVec2 size() const { return size_; }
  [[nodiscard]] tw::Rect area() const;
  [[nodiscard]] bool contains(tw::IVec2 tile) const {
    return tile.x >= 0 && tile.y >= 0 && tile.x < size_.x && tile.y < size_.y;
  }
  [[nodiscard]] int index_of(tw::IVec2 tile) const { return (tile.y * size_.x) + tile.x; }
  [[nodiscard]] bool is_open(tw::IVec2 tile) const {
    return contains(tile) && tiles_[static_cast<std::size_t>(index_of(tile))] == open_tile;
  }
  [[nodiscard]] bool is_open(Plot plot) const;
  /// Whether every tile that the line touches is open.
  [[nodiscard]] bool is_clear(tw::Vec2 from, tw::Vec2 to) const;
  /// The point itself if it is on open ground, or else the centre of an open tile near it.
  [[nodiscard]] tw::Vec2 nearest_open(tw::Vec2 point) const;
  /// Where a step of less than a tile ends, sliding along whatever is in its way.
  [[nodiscard]] tw::Vec2 slide(tw::Vec2 from, tw::Vec2 step) const;

  TW_FIELDS(size_, tiles_)

private:
  static constexpr char open_tile = '.';
  static constexpr char blocked_tile = '#';

  tw::IVec2 size_;
  tw::String tiles_;
};

}  // namespace skirmish
