#pragma once

#include "scene/scene_frame.hpp"

namespace tw::gpu {

/// The coarsest level that strays by under a pixel. Shadows use the same, to fit what casts them.
[[nodiscard]] std::uint32_t choose_lod(const ViewData& view, const MeshPrimitive& primitive,
                                       const Batch::Bounds& bounds);

/// For the Baseline profile: whole instances, by the camera's and the cascades' frusta.
void cull_on_cpu(const SceneFrame& shared, DrawSet& solid, CascadeDraws& shadows);

/// For every profile: from the farthest to the nearest.
[[nodiscard]] DrawSet sort_blended(const SceneFrame& shared);

}  // namespace tw::gpu
