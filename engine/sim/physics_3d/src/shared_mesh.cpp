#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include <tickwork/hash/hash.hpp>
#include <tickwork/state/current_world.hpp>

#include "bullet.hpp"

namespace tw::detail::bullet {
namespace {

/// Without those that have no area, and so no normal, as long as that leaves Bullet one.
std::vector<int> usable_triangles(const Part3D& part) {
  std::vector<int> corners;
  for (std::size_t at = 0; at < part.mesh_triangles.size(); at += 3) {
    const auto corner = [&](std::size_t which) {
      return part.mesh_points[part.mesh_triangles[at + which]];
    };
    const bool is_flat =
        length_squared(cross(corner(1) - corner(0), corner(2) - corner(0))) < 1e-16F;
    if (is_flat && (!corners.empty() || at + 3 < part.mesh_triangles.size())) continue;
    for (const std::uint32_t index : part.mesh_triangles.subspan(at, 3)) {
      corners.push_back(static_cast<int>(index));
    }
  }
  return corners;
}

/// It has its own copy of the triangles, since a reload may replace the asset.
struct SharedMesh {
  static constexpr std::size_t most_quantized = 3U << 20U;

  explicit SharedMesh(const Part3D& part)
      : points(part.mesh_points.begin(), part.mesh_points.end()),
        corners(usable_triangles(part)),
        triangles(static_cast<int>(corners.size() / 3), corners.data(), 3 * sizeof(int),
                  static_cast<int>(points.size()), &points.front().x, sizeof(Vec3)),
        shape(&triangles, corners.size() < most_quantized) {
    btGenerateInternalEdgeInfo(&shape, &edges);
  }

  std::vector<Vec3> points;
  std::vector<int> corners;
  btTriangleIndexVertexArray triangles;
  btBvhTriangleMeshShape shape;
  btTriangleInfoMap edges;
};

}  // namespace

btBvhTriangleMeshShape* shared_mesh(const Part3D& part) {
  // With no world to change, Bullet allocates from the heap. What is made there never changes or
  // ends, so any snapshot may point to it, and it is the same whichever world asks first.
  const ReadScope outside(viewed_world());
  const AllowHeap allow;
  static std::mutex mutex;
  static auto* const meshes = new std::map<std::uint64_t, std::unique_ptr<SharedMesh>>;
  const std::uint64_t key =
      hash_bytes(std::as_bytes(part.mesh_points), hash_bytes(std::as_bytes(part.mesh_triangles)));
  const std::scoped_lock lock(mutex);
  std::unique_ptr<SharedMesh>& mesh = (*meshes)[key];
  if (mesh == nullptr) mesh = std::make_unique<SharedMesh>(part);
  return &mesh->shape;
}

}  // namespace tw::detail::bullet
