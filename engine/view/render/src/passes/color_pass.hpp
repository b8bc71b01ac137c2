#pragma once

#include <optional>
#include <vector>

#include "passes/sky_pass.hpp"
#include "scene/marker_drawer.hpp"
#include "scene/mesh_drawer.hpp"

namespace tw::gpu {

struct ColorInputs {
  std::vector<DrawSet> solid;
  DrawSet blended;
  ImageId depth{};
  ImageId depth_copy{};
  ImageId shadow_map{};
  ImageId sky_light{};
  ImageId atlas{};
  std::optional<ImageId> ambient_occlusion;
  std::optional<BufferId> casters;
};

/// Shades solid things, the sky, blended things and markers, in that order. The result is linear
/// light, whose alpha is 0 where the project's background is to show.
[[nodiscard]] ImageId add_color_pass(const SceneFrame& shared, MeshDrawer& meshes, SkyPass& sky,
                                     MarkerDrawer& markers, ColorInputs inputs);

}  // namespace tw::gpu
