#include <meshoptimizer.h>

#include "accessor.hpp"
#include "surface.hpp"

namespace tw::gltf {
namespace {

constexpr std::size_t max_cluster_vertices = 128;
constexpr std::size_t max_cluster_triangles = 124;
constexpr std::size_t max_levels = 8;
constexpr std::size_t min_triangles_to_simplify = 128;
/// As a share of the surface's size.
constexpr float max_level_error = 0.08F;

MeshLod add_clusters(ModelAsset& model, const Surface& surface,
                     const std::vector<std::uint32_t>& indices) {
  const float* positions = &surface.vertices.front().position.x;
  const std::size_t vertex_count = surface.vertices.size();
  std::vector<meshopt_Meshlet> meshlets(
      meshopt_buildMeshletsBound(indices.size(), max_cluster_vertices, max_cluster_triangles));
  std::vector<std::uint32_t> vertices(meshlets.size() * max_cluster_vertices);
  std::vector<unsigned char> corners(meshlets.size() * max_cluster_triangles * 3);
  meshlets.resize(meshopt_buildMeshlets(
      meshlets.data(), vertices.data(), corners.data(), indices.data(), indices.size(), positions,
      vertex_count, sizeof(ModelVertex), max_cluster_vertices, max_cluster_triangles, 0.25F));
  const MeshLod lod{.first_index = static_cast<std::uint32_t>(model.indices.size()),
                    .index_count = static_cast<std::uint32_t>(indices.size()),
                    .first_cluster = static_cast<std::uint32_t>(model.clusters.size()),
                    .cluster_count = static_cast<std::uint32_t>(meshlets.size())};
  for (const meshopt_Meshlet& meshlet : meshlets) {
    MeshCluster cluster{.first_index = static_cast<std::uint32_t>(model.indices.size()),
                        .index_count = meshlet.triangle_count * 3};
    Box3 box;
    for (std::size_t at = 0; at < cluster.index_count; ++at) {
      model.indices.push_back(
          vertices[meshlet.vertex_offset + corners[meshlet.triangle_offset + at]]);
    }
    const auto used = std::span(vertices).subspan(meshlet.vertex_offset, meshlet.vertex_count);
    for (const std::uint32_t vertex : used) box.include(surface.vertices[vertex].position);
    const meshopt_Bounds bounds =
        meshopt_computeClusterBounds(&model.indices[cluster.first_index], cluster.index_count,
                                     positions, vertex_count, sizeof(ModelVertex));
    // The library's sphere leaves out triangles with no area.
    cluster.center = bounds.radius > 0 ? vector_at(bounds.center) : box.center();
    for (const std::uint32_t vertex : used) {
      cluster.radius =
          tw::max(cluster.radius, distance(cluster.center, surface.vertices[vertex].position));
    }
    cluster.cone_axis = vector_at(bounds.cone_axis);
    cluster.cone_cutoff = bounds.radius > 0 ? bounds.cone_cutoff : 1;
    model.clusters.push_back(cluster);
  }
  return lod;
}

}  // namespace

std::vector<MeshLod> add_levels(ModelAsset& model, const Surface& surface, bool simplify) {
  std::vector<std::uint32_t> indices = surface.indices;
  if (surface.topology != Topology::triangles) {
    const MeshLod lod{.first_index = static_cast<std::uint32_t>(model.indices.size()),
                      .index_count = static_cast<std::uint32_t>(indices.size())};
    model.indices.insert(model.indices.end(), indices.begin(), indices.end());
    return {lod};
  }
  const float* positions = &surface.vertices.front().position.x;
  const std::size_t vertex_count = surface.vertices.size();
  const float size = meshopt_simplifyScale(positions, vertex_count, sizeof(ModelVertex));
  std::vector<MeshLod> levels{add_clusters(model, surface, indices)};
  float error = 0;
  while (simplify && levels.size() < max_levels &&
         indices.size() >= 3 * min_triangles_to_simplify) {
    std::vector<std::uint32_t> fewer(indices.size());
    float added_error = 0;
    // Borders stay, so that no crack opens between two materials of one mesh.
    fewer.resize(meshopt_simplify(
        fewer.data(), indices.data(), indices.size(), positions, vertex_count, sizeof(ModelVertex),
        indices.size() / 6 * 3, max_level_error - error, meshopt_SimplifyLockBorder, &added_error));
    if (fewer.empty() || fewer.size() > indices.size() / 4 * 3) break;
    error = tw::min(error + added_error, max_level_error);
    indices = std::move(fewer);
    levels.push_back(add_clusters(model, surface, indices));
    levels.back().error = error * size;
  }
  return levels;
}

}  // namespace tw::gltf
