#include <algorithm>
#include <map>

#include <meshoptimizer.h>

#include "affine.hpp"
#include "steps.hpp"

namespace tw::gltf {
namespace {

constexpr std::size_t max_hull_corners = 64;

std::uint32_t farthest_along(std::span<const Vec3> points, Vec3 way) {
  std::uint32_t best = 0;
  float best_reach = -infinity;
  const Vec3* point = points.data();
  for (std::uint32_t at = 0, count = static_cast<std::uint32_t>(points.size()); at < count; ++at) {
    const float reach = (point[at].x * way.x) + (point[at].y * way.y) + (point[at].z * way.z);
    if (reach > best_reach) {
      best = at;
      best_reach = reach;
    }
  }
  return best;
}

/// The points that reach farthest, along the axes first and then in ever more ways between them.
std::vector<Vec3> hull_corners(std::span<const Vec3> points) {
  Box3 box;
  for (const Vec3 point : points) box.include(point);
  // Ways are spread over the shape as if it were as wide as it is long.
  const Vec3 size = box.size();
  const float least = tw::max(length(size) * 1e-3F, 1e-20F);
  const Vec3 squeeze{1 / tw::max(size.x, least), 1 / tw::max(size.y, least),
                     1 / tw::max(size.z, least)};
  std::vector<Vec3> corners;
  for (int count = 0; count < 192 && corners.size() < max_hull_corners; ++count) {
    const auto turn = static_cast<float>(count);
    const float height = (2 * tw::wrap(turn * 0.7548777F, 1)) - 1;
    const Vec2 round = from_angle(turn * 0.5698403F * tau) * tw::sqrt(1 - (height * height));
    Vec3 way{round.x, height, round.y};
    if (count < 6) {
      // The slight tilt picks a corner of a face, and not its middle.
      way =
          Vec3{count / 2 == 0 ? 1 : 1e-4F, count / 2 == 1 ? 1 : 2e-4F, count / 2 == 2 ? 1 : 3e-4F};
      if (count % 2 == 1) way = -way;
    }
    const Vec3 corner = points[farthest_along(points, way * squeeze)];
    if (std::ranges::count(corners, corner) == 0) corners.push_back(corner);
  }
  return corners;
}

/// A primitive as one node shows it.
struct Instance {
  std::size_t node;
  const MeshPrimitive* primitive;

  [[nodiscard]] const MeshLod& level(std::size_t wanted) const {
    return primitive->lods[std::min(wanted, primitive->lods.size() - 1)];
  }
};

class RestShape {
public:
  explicit RestShape(Work& work) : work_(work), model_(work.model) {
    for (const ModelNode& node : model_.nodes) {
      const Affine own = Affine::of(node.rest);
      places_.push_back(node.parent < 0 ? own
                                        : places_[static_cast<std::size_t>(node.parent)] * own);
      if (node.mesh < 0) continue;
      for (const MeshPrimitive& primitive : mesh_of(node).primitives) {
        work.document.spend(work.document["nodes"], 1024);
        instances_.push_back({places_.size() - 1, &primitive});
      }
    }
  }

  void find_bounds_and_hull() {
    std::vector<Vec3> outermost;
    std::map<std::uint32_t, std::vector<Vec3>> shared_corners;
    for (const Instance& instance : instances_) {
      std::vector<Vec3> corners;
      if (is_rigid(instance) && instance.primitive->vertex_count > 2000) {
        // A large mesh may be shown many times, so only its own corners are placed.
        std::vector<Vec3>& own = shared_corners[instance.primitive->first_vertex];
        if (own.empty()) own = hull_corners(points_of(instance, Affine()));
        for (const Vec3 corner : own) corners.push_back(places_[instance.node].apply(corner));
        include_box(instance.primitive->bounds, places_[instance.node]);
      } else {
        corners = points_of(instance, places_[instance.node]);
        for (const Vec3 corner : corners) model_.bounds.include(corner);
      }
      if (instance.primitive->topology != Topology::triangles) continue;
      outermost.insert(outermost.end(), corners.begin(), corners.end());
      if (outermost.size() > 100'000) outermost = hull_corners(outermost);
    }
    if (!model_.bounds.empty() && !is_finite(length(model_.bounds.size()))) {
      work_.document["nodes"].refuse("gltf.too_large", {"place the model beyond any number"});
    }
    if (!outermost.empty()) model_.collision.hull = hull_corners(outermost);
  }

  void find_triangles() {
    std::erase_if(instances_,
                  [](Instance of) { return of.primitive->topology != Topology::triangles; });
    const std::size_t limit = work_.settings.collision_triangles;
    if (limit == 0 || instances_.empty()) return;
    const std::size_t full = triangle_count(0);
    std::size_t level = 0;
    while (triangle_count(level) > limit && triangle_count(level + 1) < triangle_count(level))
      ++level;
    const bool fits = triangle_count(level) <= limit;
    if (full > limit) {
      work_.document.warn(work_.document["meshes"], "gltf.collision_limit",
                          {"show ", full, " triangles, so the model gets ",
                           fits ? "a simpler mesh" : "only its hull", " to collide with"},
                          "Raise \"collision_triangles\" in its settings, or set that to 0.");
    }
    if (!fits) return;
    std::vector<Vec3> corners;
    for (const Instance& instance : instances_) add_triangles(instance, level, corners);
    weld_corners(corners);
  }

private:
  [[nodiscard]] const ModelMesh& mesh_of(const ModelNode& node) const {
    return model_.meshes[static_cast<std::size_t>(node.mesh)];
  }
  [[nodiscard]] bool is_rigid(const Instance& instance) const {
    return model_.nodes[instance.node].skin < 0 && instance.primitive->first_morph_delta < 0;
  }
  [[nodiscard]] std::size_t triangle_count(std::size_t level) const {
    std::size_t count = 0;
    for (const Instance& instance : instances_) count += instance.level(level).index_count / 3;
    return count;
  }

  void include_box(const Box3& box, const Affine& place) {
    for (unsigned corner = 0; corner < 8; ++corner) {
      const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? box.high : box.low; };
      model_.bounds.include(place.apply({side(1).x, side(2).y, side(4).z}));
    }
  }

  /// With its morphs and its skin at rest.
  [[nodiscard]] Vec3 point_of(const Instance& instance, std::size_t vertex,
                              const Affine& place) const {
    const ModelNode& node = model_.nodes[instance.node];
    const MeshPrimitive& primitive = *instance.primitive;
    Vec3 point = model_.vertices[primitive.first_vertex + vertex].position;
    if (primitive.first_morph_delta >= 0) {
      const MorphDelta* deltas = model_.morph_deltas.data() + primitive.first_morph_delta + vertex;
      for (std::size_t target = 0; target < mesh_of(node).morph_targets.size(); ++target) {
        point += deltas[target * primitive.vertex_count].position *
                 model_.morph_weights[node.first_morph_weight + target];
      }
    }
    if (node.skin < 0) return place.apply(point);
    const SkinVertex& skin = *(model_.skin_vertices.data() + primitive.first_skin_vertex + vertex);
    Vec3 skinned;
    for (std::size_t at = 0; at < 4 && skin.weights[at] != 0; ++at) {
      const SkinJoint& joint =
          model_.skins[static_cast<std::size_t>(node.skin)].joints[skin.joints[at]];
      skinned += places_[joint.node].apply(Affine::of(joint.inverse_bind).apply(point)) *
                 (static_cast<float>(skin.weights[at]) / 65535);
    }
    return skinned;
  }

  [[nodiscard]] std::vector<Vec3> points_of(const Instance& instance, const Affine& place) const {
    std::vector<Vec3> points(instance.primitive->vertex_count);
    work_.document.spend(work_.document["nodes"], points.size() * sizeof(Vec3));
    for (std::size_t at = 0; at < points.size(); ++at) points[at] = point_of(instance, at, place);
    return points;
  }

  void add_triangles(const Instance& instance, std::size_t level,
                     std::vector<Vec3>& corners) const {
    const Affine& place = places_[instance.node];
    const bool mirrored = model_.nodes[instance.node].skin < 0 && place.mirrors();
    const MeshLod& lod = instance.level(level);
    for (std::size_t at = 0; at < lod.index_count; ++at) {
      const std::size_t corner = mirrored ? at + 2 - (2 * (at % 3)) : at;
      // Adding zero makes -0 and 0 the same bits, which is how points are compared.
      corners.push_back(point_of(instance, model_.indices[lod.first_index + corner], place) +
                        Vec3{});
    }
  }

  void weld_corners(const std::vector<Vec3>& corners) {
    ModelCollision& collision = model_.collision;
    std::vector<std::uint32_t> merged(corners.size());
    collision.points.resize(meshopt_generateVertexRemap(
        merged.data(), nullptr, corners.size(), corners.data(), corners.size(), sizeof(Vec3)));
    meshopt_remapVertexBuffer(collision.points.data(), corners.data(), corners.size(), sizeof(Vec3),
                              merged.data());
    for (const std::uint32_t* at = merged.data(); at != merged.data() + merged.size(); at += 3) {
      if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0]) continue;
      collision.triangles.insert(collision.triangles.end(), at, at + 3);
    }
  }

  Work& work_;
  ModelAsset& model_;
  std::vector<Affine> places_;
  std::vector<Instance> instances_;
};

}  // namespace

void find_bounds_and_collision(Work& work) {
  RestShape shape(work);
  shape.find_bounds_and_hull();
  shape.find_triangles();
}

}  // namespace tw::gltf
