#pragma once

#include "scene/mesh_drawer.hpp"

namespace tw::gpu {

/// Draws the sun's cascades into one image, two by two. With none, the image is one texel.
[[nodiscard]] ImageId add_shadow_pass(const SceneFrame& shared, MeshDrawer& drawer,
                                      CascadeDraws cascades);

}  // namespace tw::gpu
