#include "scene/light_grid.hpp"

#include <algorithm>
#include <cmath>

namespace tw::gpu {
namespace {

struct CellSpan {
  int first = 0;
  int end = 0;
};

struct LightReach {
  const Scene3D::PlacedLight* placed = nullptr;
  float distance = -1;
  CellSpan columns{0, LightGrid::columns};
  CellSpan rows{0, LightGrid::rows};
  CellSpan slices{0, LightGrid::slices};
};

CellSpan cells_between(float low, float high, int count) {
  return {std::clamp(floor_to_int(low), 0, count),
          std::clamp(floor_to_int(high), -1, count - 1) + 1};
}

LightReach reach_of(const Scene3D::PlacedLight& placed, const ViewData& view) {
  if (placed.light.kind == LightKind::directional) return {&placed};
  const Vec3 seen = view.seen_from_eye(placed.position);
  const float range = placed.light.range;
  const float nearest = std::max(seen.z - range, view.near_distance);
  const float farthest = seen.z + range;
  if (!(range > 0 && farthest > nearest)) return {.slices = {}};
  const auto across = [&](float center, float side_pixels, int count) {
    const auto cell = [&](float offset, float ahead) {
      return ((offset / view.pixel_size_at(ahead) / side_pixels) + 0.5F) *
             static_cast<float>(count);
    };
    return cells_between(std::min(cell(center - range, nearest), cell(center - range, farthest)),
                         std::max(cell(center + range, nearest), cell(center + range, farthest)),
                         count);
  };
  const auto slice = [&](float ahead) {
    return std::log2(ahead / view.near_distance) * view.slices_per_octave;
  };
  return {&placed, length(seen), across(seen.x, view.size.x, LightGrid::columns),
          across(seen.y, view.size.y, LightGrid::rows),
          cells_between(slice(nearest), slice(farthest), LightGrid::slices)};
}

LightData light_data(const Scene3D::PlacedLight& placed, bool is_sun) {
  const Light& light = placed.light;
  float cone_scale = 0;
  float cone_offset = 1;
  if (light.kind == LightKind::spot) {
    const float rim = std::cos(light.outer_angle);
    cone_scale = 1 / std::max(std::cos(light.inner_angle) - rim, 0.001F);
    cone_offset = -rim * cone_scale;
  }
  return {{placed.position, light.kind == LightKind::directional ? 0 : light.range},
          {linear_of(light.color) * light.intensity, cone_scale},
          {normalize(placed.direction), cone_offset},
          {(light.shadows ? 1U : 0U) | (is_sun ? 2U : 0U)}};
}

}  // namespace

void LightGrid::build(const Scene3D& scene, ViewData& view) {
  view.slices_per_octave = slices / std::log2(view.far_distance / view.near_distance);
  std::vector<LightReach> seen;
  for (const Scene3D::PlacedLight& placed : scene.lights()) {
    const LightReach reach = reach_of(placed, view);
    if (reach.columns.first < reach.columns.end && reach.rows.first < reach.rows.end &&
        reach.slices.first < reach.slices.end) {
      seen.push_back(reach);
    }
  }
  if (seen.size() > most_lights) {
    std::ranges::stable_sort(seen, {}, &LightReach::distance);
    seen.resize(most_lights);
  }

  view.light_words = static_cast<std::uint32_t>((seen.size() + 31) / 32);
  cells.assign(std::size_t{columns} * rows * slices * view.light_words, 0);
  lights.clear();
  const Scene3D::PlacedLight* sun = sun_of(scene);
  for (const LightReach& reach : seen) {
    const std::size_t word = lights.size() / 32;
    const std::uint32_t bit = 1U << (lights.size() % 32);
    for (int slice = reach.slices.first; slice < reach.slices.end; ++slice) {
      for (int row = reach.rows.first; row < reach.rows.end; ++row) {
        const std::size_t row_start = static_cast<std::size_t>((slice * rows) + row) * columns;
        for (int column = reach.columns.first; column < reach.columns.end; ++column) {
          cells[((row_start + column) * view.light_words) + word] |= bit;
        }
      }
    }
    lights.push_back(light_data(*reach.placed, reach.placed == sun));
  }
}

}  // namespace tw::gpu
