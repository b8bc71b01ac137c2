#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <tickwork/hash/name.hpp>
#include <tickwork/math/quat.hpp>

// A model's vertices and indices lie in a few arrays, ready to be copied to a GPU, and all else is
// ranges of those. Front faces are anticlockwise, unless the transform that draws them mirrors.

namespace tw {

/// 64 bytes, with every attribute present.
struct ModelVertex {
  Vec3 position;
  Vec3 normal;  ///< Zero only for points and lines that came with none, which are not lit.
  Vec3 tangent{1, 0, 0};
  float bitangent_sign = 1;  ///< The bitangent is `cross(normal, tangent)` times this.
  Vec2 uv0;                  ///< (0, 0) is the image's top left corner.
  Vec2 uv1;
  std::array<std::uint16_t, 4> color{65535, 65535, 65535, 65535};  ///< Linear RGBA.
};

struct SkinVertex {
  std::array<std::uint16_t, 4> joints{};   ///< Indices into the joints of the node's skin.
  std::array<std::uint16_t, 4> weights{};  ///< They add up to 65535.
};

/// What one morph target adds to one vertex, at a weight of 1.
struct MorphDelta {
  Vec3 position;
  Vec3 normal;
  Vec3 tangent;
};

/// Up to 124 neighbouring triangles, which are culled together.
struct MeshCluster {
  std::uint32_t first_index = 0;  ///< In the model's indices.
  std::uint32_t index_count = 0;
  Vec3 center;
  float radius = 0;
  /// All face away from an eye for which, with `to = center - eye`,
  /// `dot(to, cone_axis) >= cone_cutoff * length(to) + radius`.
  Vec3 cone_axis;
  float cone_cutoff = 1;
};

/// One level of detail. Its clusters tile its indices exactly. Points and lines have none.
struct MeshLod {
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  std::uint32_t first_cluster = 0;
  std::uint32_t cluster_count = 0;
  float error = 0;  ///< How far it strays from the full surface, in the mesh's units.
};

/// Strips, fans and loops are imported as these lists.
enum class Topology : std::uint8_t { triangles, lines, points };

/// What is drawn with one material.
struct MeshPrimitive {
  Topology topology = Topology::triangles;
  std::uint32_t material = 0;      ///< Always one of the model's materials.
  std::uint32_t first_vertex = 0;  ///< Its indices count from here.
  std::uint32_t vertex_count = 0;
  /// Where its `vertex_count` skin vertices start, or -1 if it is not skinned.
  std::int32_t first_skin_vertex = -1;
  /// Target `t` moves vertex `v` by the delta at `first_morph_delta + t * vertex_count + v`. It is
  /// -1 if it has no targets. Otherwise it has as many as its mesh has weights.
  std::int32_t first_morph_delta = -1;
  Box3 bounds;                ///< With no skinning, and any morph weights from 0 to 1.
  std::vector<MeshLod> lods;  ///< At least one: the full surface, and then ever coarser.
};

struct ModelMesh {
  Name name;
  std::vector<MeshPrimitive> primitives;
  std::vector<Name> morph_targets;  ///< A name is empty if the file gave none.
  Box3 bounds;
};

/// The whole model at rest, in its own space. It is empty if the model has no triangles.
struct ModelCollision {
  std::vector<Vec3> points;              ///< No two are the same.
  std::vector<std::uint32_t> triangles;  ///< Three points each, anticlockwise from outside.
  std::vector<Vec3> hull;                ///< Up to 64 corners of its convex hull.
};

}  // namespace tw
