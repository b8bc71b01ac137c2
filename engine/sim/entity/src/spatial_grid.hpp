#pragma once

#include <cstdint>
#include <span>

#include <tickwork/entity/entity.hpp>
#include <tickwork/state/containers.hpp>

namespace tw::detail {

struct Spot {
  Vec2 position;
  float radius = 0;
  std::uint32_t layers = 0;
  Entity entity;
};

/// Footprints sorted into square cells, row after row. It is built afresh from the entities, and
/// sizes its cells to the crowd. The outer cells also hold whatever lies beyond them.
class SpatialGrid {
public:
  [[nodiscard]] bool is_built_for(std::int64_t tick) const { return built_tick_ == tick; }
  void build(std::span<const Spot> spots, std::int64_t tick);
  void forget() { built_tick_ = -1; }

  [[nodiscard]] float cell_size() const { return cell_size_; }

  /// Calls `visit(span of spots)` with at least those that touch the box, each once. True if that
  /// was all of them.
  template <class Visit>
  bool visit_box(Vec2 low, Vec2 high, Visit visit) const {
    const Vec2 margin{largest_radius_, largest_radius_};
    const IVec2 first = cell_of(low - margin);
    const IVec2 last = cell_of(high + margin);
    for (int y = first.y; y <= last.y; ++y) {
      visit(spots_in(y * size_.x + first.x, y * size_.x + last.x));
    }
    visit(spots_in(oversized_cell(), oversized_cell()));
    return first == IVec2{} && last == size_ - IVec2{1, 1};
  }

private:
  void fit(std::span<const Spot> spots);
  [[nodiscard]] IVec2 cell_of(Vec2 point) const {
    const Vec2 cell = (point - origin_) * cells_per_pixel_;
    return {tw::clamp(to_int(cell.x), 0, size_.x - 1), tw::clamp(to_int(cell.y), 0, size_.y - 1)};
  }
  /// Holds the few that are so large that every search would otherwise have to be widened for them.
  [[nodiscard]] int oversized_cell() const { return size_.x * size_.y; }
  [[nodiscard]] std::span<const Spot> spots_in(int first_cell, int last_cell) const {
    return {spots_.data() + starts_[first_cell], spots_.data() + starts_[last_cell + 1]};
  }

  Vector<Spot> spots_;
  Vector<std::uint32_t> starts_;
  Vec2 origin_;
  IVec2 size_{1, 1};
  float cell_size_ = 1;
  float cells_per_pixel_ = 1;
  float largest_radius_ = 0;
  float oversized_radius_ = 0;
  std::int64_t built_tick_ = -1;
};

}  // namespace tw::detail
