#include <tickwork/tile_map_asset/map_grid.hpp>

namespace tw {
namespace {

constexpr Vec2 swapped_if(bool swap, Vec2 a) { return swap ? Vec2{a.y, a.x} : a; }

/// From one staggered line of cells to the next. Whole pixels, as in Tiled.
int line_pitch(const MapGrid& grid) {
  const int depth = grid.stagger_columns ? grid.cell_size.x : grid.cell_size.y;
  return max(((depth - grid.hex_side) / 2) + grid.hex_side, 1);
}

/// From one cell to the next along each axis, for all but an isometric grid.
Vec2 cell_pitch(const MapGrid& grid) {
  const IVec2 size = grid.cell_size;
  if (grid.orientation == MapOrientation::orthogonal) return to_vec2(size);
  return to_vec2(grid.stagger_columns ? IVec2{line_pitch(grid), max(size.y / 2 * 2, 1)}
                                      : IVec2{max(size.x / 2 * 2, 1), line_pitch(grid)});
}

/// Far enough from the ends of `int` that a caller may add to it.
IVec2 floor_to_cell(Vec2 at) {
  constexpr Vec2 limit{0x1p24F, 0x1p24F};
  return floor_to_int(clamp(at, -limit, limit));
}

/// 0 at the cell's centre, and 1 on the edge of its hexagon or diamond.
float distance_from_cell(const MapGrid& grid, IVec2 cell, Vec2 point) {
  const Rect box = grid.cell_box(cell);
  const Vec2 gap = swapped_if(grid.stagger_columns, abs(point - box.center()));
  const Vec2 half = swapped_if(grid.stagger_columns, box.size() / 2);
  const float along = gap.x / half.x;
  const float slope = half.y - (static_cast<float>(grid.hex_side) / 2);
  return max(along, (gap.y + (slope * along)) / half.y);
}

}  // namespace

void CellRange::include(IVec2 cell) {
  if (empty()) first = last = cell;
  first = {min(first.x, cell.x), min(first.y, cell.y)};
  last = {max(last.x, cell.x), max(last.y, cell.y)};
}

CellRange CellRange::overlap(const CellRange& other) const {
  return {{max(first.x, other.first.x), max(first.y, other.first.y)},
          {min(last.x, other.last.x), min(last.y, other.last.y)}};
}

bool MapGrid::is_staggered(IVec2 cell) const {
  return orientation >= MapOrientation::staggered &&
         ((stagger_columns ? cell.x : cell.y) % 2 == 0) == stagger_even;
}

Rect MapGrid::cell_box(IVec2 cell) const {
  const Vec2 size = to_vec2(cell_size);
  Vec2 corner = origin;
  if (orientation == MapOrientation::isometric) {
    corner += to_vec2({cell.x - cell.y, cell.x + cell.y}) * size / 2;
  } else {
    const Vec2 pitch = cell_pitch(*this);
    corner += to_vec2(cell) * pitch;
    if (is_staggered(cell)) corner += stagger_columns ? Vec2{0, pitch.y / 2} : Vec2{pitch.x / 2, 0};
  }
  return {corner.x, corner.y, size.x, size.y};
}

IVec2 MapGrid::cell_at(Vec2 point) const {
  if (orientation == MapOrientation::isometric) {
    const Vec2 at = ((point - origin) / to_vec2(cell_size)) - Vec2{0.5F, 0};
    return floor_to_cell({at.y + at.x, at.y - at.x});
  }
  const IVec2 rough = floor_to_cell((point - origin) / cell_pitch(*this));
  if (orientation == MapOrientation::orthogonal) return rough;
  IVec2 nearest = rough;
  for (const IVec2 step : {IVec2{1, 0}, IVec2{0, 1}, IVec2{1, 1}}) {
    if (distance_from_cell(*this, rough - step, point) < distance_from_cell(*this, nearest, point))
      nearest = rough - step;
  }
  return nearest;
}

CellRange MapGrid::cells_near(const Rect& area) const {
  CellRange range;
  for (const Vec2 corner :
       {area.min(), area.max(), Vec2{area.x, area.max().y}, Vec2{area.max().x, area.y}}) {
    range.include(cell_at(corner));
  }
  if (orientation == MapOrientation::orthogonal) return range;
  return {range.first - IVec2{1, 1}, range.last + IVec2{1, 1}};
}

}  // namespace tw
