#pragma once

#include <cstdint>

#include <tickwork/math/rect.hpp>

namespace tw {

/// A rectangle of cells, which holds both corners. It is empty when `last` is before `first`.
struct CellRange {
  IVec2 first;
  IVec2 last{-1, -1};

  [[nodiscard]] constexpr bool empty() const { return last.x < first.x || last.y < first.y; }
  [[nodiscard]] constexpr bool contains(IVec2 cell) const {
    return cell.x >= first.x && cell.x <= last.x && cell.y >= first.y && cell.y <= last.y;
  }
  void include(IVec2 cell);
  [[nodiscard]] CellRange overlap(const CellRange& other) const;

  bool operator==(const CellRange&) const = default;
};

enum class MapOrientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

/// Where a layer's cells lie, in pixels of the map.
struct MapGrid {
  MapOrientation orientation = MapOrientation::orthogonal;
  IVec2 cell_size{16, 16};  ///< Of the box around one cell.
  Vec2 origin;              ///< The top left of cell (0, 0)'s box, before any staggering.
  int hex_side = 0;
  bool stagger_columns = false;  ///< Every other column is shifted down; otherwise rows, right.
  bool stagger_even = false;

  [[nodiscard]] Rect cell_box(IVec2 cell) const;
  [[nodiscard]] IVec2 cell_at(Vec2 point) const;
  /// Every cell whose box may touch `area`, and perhaps a few more.
  [[nodiscard]] CellRange cells_near(const Rect& area) const;
  /// Whether the cell is in a row or column that is shifted.
  [[nodiscard]] bool is_staggered(IVec2 cell) const;

  bool operator==(const MapGrid&) const = default;
};

}  // namespace tw
