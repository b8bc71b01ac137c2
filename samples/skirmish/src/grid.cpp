#include "grid.hpp"

#include <tickwork/core/fault.hpp>

namespace skirmish {

void Grid::add_row(std::string_view row) {
  const int width = static_cast<int>(row.size());
  TW_ASSERT(size_.y == 0 || width == size_.x, "row ", size_.y + 1, " is not ", size_.x, " long");
  for (const char letter : row) tiles_ += letter == '.' || letter == ':' ? open_tile : blocked_tile;
  size_ = {width, size_.y + 1};
}

void Grid::set_open(Plot plot, bool open) {
  for (int at = 0; at < plot.tiles * plot.tiles; ++at) {
    const tw::IVec2 tile = plot.corner + tw::IVec2{at % plot.tiles, at / plot.tiles};
    TW_ASSERT(contains(tile), "tile ", tile.x, ",", tile.y, " is off the map");
    tiles_[static_cast<std::size_t>(index_of(tile))] = open ? open_tile : blocked_tile;
  }
}

tw::Rect Grid::area() const { return tw::Rect::from_corners({}, tw::to_vec2(size_) * tile_pixels); }

bool Grid::is_open(Plot plot) const {
  for (int at = 0; at < plot.tiles * plot.tiles; ++at) {
    if (!is_open(plot.corner + tw::IVec2{at % plot.tiles, at / plot.tiles})) return false;
  }
  return true;
}

bool Grid::is_clear(tw::Vec2 from, tw::Vec2 to) const {
  const tw::IVec2 last = tile_at(to);
  tw::IVec2 tile = tile_at(from);
  const tw::IVec2 heading{tw::sign(last.x - tile.x), tw::sign(last.y - tile.y)};
  const tw::Vec2 span = tw::abs(to - from);
  while (is_open(tile)) {
    if (tile == last) return true;
    const tw::Vec2 far_corner = center_of(tile) + (tw::to_vec2(heading) * (tile_pixels / 2));
    const tw::Vec2 left = tw::abs(far_corner - from);
    const bool leaves_sideways = left.x * span.y < left.y * span.x;
    if (tile.y == last.y || (tile.x != last.x && leaves_sideways)) {
      tile.x += heading.x;
    } else {
      tile.y += heading.y;
    }
  }
  return false;
}

tw::Vec2 Grid::nearest_open(tw::Vec2 point) const {
  if (is_open(tile_at(point))) return point;
  const tw::IVec2 middle = tile_at(area().clamp(point));
  tw::Vec2 best = point;
  float best_distance = tw::infinity;
  for (int ring = 0; ring <= tw::max(size_.x, size_.y) && best_distance == tw::infinity; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += tw::abs(y) == ring ? 1 : 2 * ring) {
        const tw::IVec2 tile = middle + tw::IVec2{x, y};
        const float distance = tw::distance_squared(center_of(tile), point);
        if (!is_open(tile) || distance >= best_distance) continue;
        best = center_of(tile);
        best_distance = distance;
      }
    }
  }
  return best;
}

tw::Vec2 Grid::slide(tw::Vec2 from, tw::Vec2 step) const {
  if (is_open(tile_at({from.x + step.x, from.y}))) from.x += step.x;
  if (is_open(tile_at({from.x, from.y + step.y}))) from.y += step.y;
  return from;
}

}  // namespace skirmish
