#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "scene/view_data.hpp"

namespace tw::gpu {

/// It mirrors `Light` in lighting.slang.
struct LightData {
  Float4 position_and_range;
  Float4 color_and_cone_scale;
  Float4 direction_and_cone_offset;
  std::array<std::uint32_t, 4> flags{};
};

/// Cuts the view into cells, and notes which lights reach each, so that a pixel tries only those.
struct LightGrid {
  static constexpr int columns = 16;
  static constexpr int rows = 9;
  static constexpr int slices = 24;
  /// Of those in sight. Beyond this, the farthest are left out.
  static constexpr std::size_t most_lights = 1024;

  /// It also fills in the view's part.
  void build(const Scene3D& scene, ViewData& view);

  std::vector<LightData> lights;
  std::vector<std::uint32_t> cells;  ///< `ViewData::light_words` for each, with a bit a light.
};

}  // namespace tw::gpu
