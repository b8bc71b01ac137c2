#include "spatial_grid.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace tw::detail {
namespace {

constexpr std::size_t sample_limit = 128;
constexpr float farthest_fitted = 1e9F;

struct Extent {
  float low = 0;
  float high = 0;
};

/// The range of a sample, less its very ends, so that a stray far away cannot stretch the cells.
template <class Measure>
Extent usual_extent(std::span<const Spot> spots, Measure measure) {
  if (spots.empty()) return {};
  std::array<float, sample_limit> sample{};
  const std::size_t count = std::min(spots.size(), sample_limit);
  for (std::size_t index = 0; index < count; ++index) {
    const float value = measure(spots[index * spots.size() / count]);
    sample[index] = is_nan(value) ? 0 : tw::clamp(value, -farthest_fitted, farthest_fitted);
  }
  std::sort(sample.begin(), sample.begin() + static_cast<std::ptrdiff_t>(count));
  const std::size_t trimmed = count / 48;
  return {sample[trimmed], sample[count - 1 - trimmed]};
}

}  // namespace

void SpatialGrid::fit(std::span<const Spot> spots) {
  const Extent across = usual_extent(spots, [](const Spot& spot) { return spot.position.x; });
  const Extent down = usual_extent(spots, [](const Spot& spot) { return spot.position.y; });
  const Extent radii = usual_extent(spots, [](const Spot& spot) { return spot.radius; });
  origin_ = {across.low, down.low};
  const Vec2 extent = Vec2{across.high, down.high} - origin_;
  const auto wanted_cells = static_cast<float>(spots.size() + 1);
  cell_size_ = std::max({tw::sqrt(extent.x * extent.y / wanted_cells),
                         tw::max(extent.x, extent.y) / wanted_cells, 1.0F / 1024});
  cells_per_pixel_ = 1 / cell_size_;
  size_ = floor_to_int(extent * cells_per_pixel_) + IVec2{1, 1};
  oversized_radius_ = tw::max(2 * radii.high, cell_size_);
}

void SpatialGrid::build(std::span<const Spot> spots, std::int64_t tick) {
  fit(spots);
  const auto index_of = [&](const Spot& spot) {
    const IVec2 cell = cell_of(spot.position);
    return spot.radius > oversized_radius_ ? oversized_cell() : cell.y * size_.x + cell.x;
  };
  // Counts go in two places on, so that filling the cells leaves each start in its own place.
  starts_.assign(oversized_cell() + 3, 0);
  largest_radius_ = 0;
  for (const Spot& spot : spots) {
    ++starts_[index_of(spot) + 2];
    if (spot.radius <= oversized_radius_) largest_radius_ = tw::max(largest_radius_, spot.radius);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  spots_.resize(spots.size());
  for (const Spot& spot : spots) spots_[starts_[index_of(spot) + 1]++] = spot;
  built_tick_ = tick;
}

}  // namespace tw::detail
