#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "document.hpp"

namespace tw::gltf {

/// One primitive's geometry, while it is worked on.
struct Surface {
  Topology topology = Topology::triangles;
  std::vector<ModelVertex> vertices;
  std::vector<SkinVertex> skin;                 ///< Empty, or one for each vertex.
  std::vector<std::vector<MorphDelta>> morphs;  ///< For each target, one for each vertex.
  std::vector<std::uint32_t> indices;
  bool has_normals = false;
  bool has_tangents = false;
};

[[nodiscard]] Surface read_surface(Document& document, const Value& primitive,
                                   std::array<std::size_t, 2> uv_sets);

/// Makes vertex `n` a copy of what was vertex `sources[n]`. The indices are left to the caller.
void gather_vertices(Surface& surface, std::span<const std::uint32_t> sources);
/// Merges equal vertices, and drops unused ones.
void weld(Surface& surface);
/// Gives each triangle vertices of its own, with its normal, as glTF asks where there are none.
void add_flat_normals(Surface& surface);
/// Along the u of one set of texture coordinates. A vertex on the seam of a mirrored map is split.
void add_tangents(Surface& surface, Vec2 ModelVertex::* uv);
/// Makes every tangent of length 1, at right angles to its normal.
void straighten_tangents(Surface& surface);

/// Appends the indices and clusters of each level of detail to the model's.
[[nodiscard]] std::vector<MeshLod> add_levels(ModelAsset& model, const Surface& surface,
                                              bool simplify);

}  // namespace tw::gltf
