#include "flow_field.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace skirmish {
namespace {

constexpr std::uint32_t unreached = ~0U;
constexpr std::uint32_t straight_cost = 10;
constexpr std::uint32_t diagonal_cost = 14;
// Worse than any detour, but finite: a goal in a lake then leads to the nearest shore.
constexpr std::uint32_t blocked_cost = 100'000;

constexpr std::array<tw::IVec2, 8> steps{
    {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

constexpr bool is_later(std::uint64_t left, std::uint64_t right) { return left > right; }

/// `unreached` for a step off the map or across a blocked corner.
std::uint32_t step_cost(const Grid& grid, tw::IVec2 from, tw::IVec2 to) {
  if (!grid.contains(from) || !grid.contains(to)) return unreached;
  if (from.x == to.x || from.y == to.y) return grid.is_open(from) ? straight_cost : blocked_cost;
  const bool open = grid.is_open(from) && grid.is_open(tw::IVec2{from.x, to.y}) &&
                    grid.is_open(tw::IVec2{to.x, from.y});
  return open ? diagonal_cost : unreached;
}

}  // namespace

void FlowField::aim(const Grid& grid, Plot goal) {
  goal_ = goal;
  costs_.assign(static_cast<std::size_t>(grid.size().x) * grid.size().y, unreached);
  frontier_.clear();
  for (int at = 0; at < goal.tiles * goal.tiles; ++at) {
    const tw::IVec2 tile = goal.corner + tw::IVec2{at % goal.tiles, at / goal.tiles};
    if (grid.contains(tile)) reach(grid.index_of(tile), 0);
  }
}

tw::IVec2 FlowField::next(const Grid& grid, tw::IVec2 tile) {
  if (!grid.contains(tile)) return tile;
  const std::uint32_t& cost = costs_[grid.index_of(tile)];
  while (!frontier_.empty() && (frontier_.front() >> 32U) < cost) spread(grid);

  for (const tw::IVec2 step : steps) {
    const tw::IVec2 neighbour = tile + step;
    const std::uint64_t toll = step_cost(grid, tile, neighbour);
    if (grid.is_open(neighbour) && costs_[grid.index_of(neighbour)] + toll == cost)
      return neighbour;
  }
  return tile;
}

void FlowField::reach(int index, std::uint32_t cost) {
  if (cost >= costs_[index]) return;
  costs_[index] = cost;
  frontier_.push_back((std::uint64_t{cost} << 32U) | static_cast<std::uint32_t>(index));
  std::push_heap(frontier_.begin(), frontier_.end(), is_later);
}

void FlowField::spread(const Grid& grid) {
  std::pop_heap(frontier_.begin(), frontier_.end(), is_later);
  const auto cost = static_cast<std::uint32_t>(frontier_.back() >> 32U);
  const auto index = static_cast<int>(frontier_.back() & unreached);
  frontier_.pop_back();
  if (cost != costs_[index]) return;

  const tw::IVec2 tile{index % grid.size().x, index / grid.size().x};
  for (const tw::IVec2 step : steps) {
    const std::uint32_t toll = step_cost(grid, tile + step, tile);
    if (toll != unreached) reach(grid.index_of(tile + step), cost + toll);
  }
}

}  // namespace skirmish
