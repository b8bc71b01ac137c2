#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <tickwork/hash/name.hpp>

#include "flow_field.hpp"

namespace skirmish {

/// The map, what has been built on it, and the ways across it. Use `tw::shared<Terrain>()`.
class Terrain {
public:
  /// `map` is a data file whose "rows" have '.' for grass, ':' earth, '~' water, 'T' trees and
  /// '^' rocks.
  void load(tw::Name map);
  void set_open(Plot plot, bool open);

  [[nodiscard]] tw::Name map() const { return map_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }

  /// A point some way towards the goal that can be walked to in a straight line. Nothing if no step
  /// leads any closer.
  [[nodiscard]] std::optional<tw::Vec2> waypoint(tw::Vec2 from, Plot goal);

  // The fields are a cache: they follow from the grid, so they are neither hashed nor saved.
  TW_FIELDS(map_, grid_)

private:
  struct CachedField {
    FlowField field;
    std::uint64_t last_use = 0;  ///< 0 while it holds nothing.
  };

  [[nodiscard]] FlowField& field_to(Plot goal);
  void forget_fields();

  tw::Name map_;
  Grid grid_;
  std::array<CachedField, 24> fields_;
  std::uint64_t use_count_ = 0;
};

/// For code that only reads, as a view does.
[[nodiscard]] const Terrain& terrain();

}  // namespace skirmish
