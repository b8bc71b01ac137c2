#include "check_model.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

namespace tw::detail {
namespace {

template <class T>
bool holds_range(const std::vector<T>& items, std::uint64_t first, std::uint64_t count) {
  return first <= items.size() && count <= items.size() - first;
}

template <class T>
bool holds_optional(const std::vector<T>& items, std::int32_t first, std::uint64_t count = 1) {
  return first == -1 ||
         (first >= 0 && holds_range(items, static_cast<std::uint64_t>(first), count));
}

bool all_below(std::span<const std::uint32_t> indices, std::size_t limit) {
  for (const std::uint32_t *at = indices.data(), *end = at + indices.size(); at != end; ++at) {
    if (*at >= limit) return false;
  }
  return true;
}

class ModelCheck {
public:
  explicit ModelCheck(const ModelAsset& model) : model_(model) {}

  bool run() {
    for (const ModelMesh& mesh : model_.meshes) {
      for (const MeshPrimitive& primitive : mesh.primitives) {
        if (!sound_primitive(mesh, primitive)) return false;
      }
    }
    for (std::size_t index = 0; index < model_.nodes.size(); ++index) {
      if (!sound_node(index)) return false;
    }
    for (const ModelSkin& skin : model_.skins) {
      for (const SkinJoint& joint : skin.joints) {
        if (joint.node >= model_.nodes.size()) return false;
      }
    }
    for (const ModelClip& clip : model_.clips) {
      if (!is_finite(clip.length_seconds) || clip.length_seconds < 0) return false;
      if (!std::ranges::is_sorted(clip.tracks, {}, &ClipTrack::node)) return false;
      for (const ClipTrack& track : clip.tracks) {
        if (!sound_track(track)) return false;
      }
    }
    const ModelCollision& collision = model_.collision;
    return collision.triangles.size() % 3 == 0 &&
           all_below(collision.triangles, collision.points.size()) &&
           (!model_.has_default_material || !model_.materials.empty());
  }

private:
  bool sound_primitive(const ModelMesh& mesh, const MeshPrimitive& primitive) {
    const std::uint64_t count = primitive.vertex_count;
    return primitive.material < model_.materials.size() && !primitive.lods.empty() &&
           holds_range(model_.vertices, primitive.first_vertex, count) &&
           holds_optional(model_.skin_vertices, primitive.first_skin_vertex, count) &&
           holds_optional(model_.morph_deltas, primitive.first_morph_delta,
                          count * mesh.morph_targets.size()) &&
           std::ranges::all_of(
               primitive.lods, [&](const MeshLod& lod) { return sound_lod(primitive, lod); });
  }

  bool sound_lod(const MeshPrimitive& primitive, const MeshLod& lod) {
    if (!holds_range(model_.indices, lod.first_index, lod.index_count) ||
        !holds_range(model_.clusters, lod.first_cluster, lod.cluster_count)) {
      return false;
    }
    std::uint64_t next = lod.first_index;
    for (const MeshCluster& cluster :
         std::span(model_.clusters).subspan(lod.first_cluster, lod.cluster_count)) {
      if (cluster.first_index != next || cluster.index_count % 3 != 0) return false;
      next += cluster.index_count;
    }
    const std::uint64_t tiled = primitive.topology == Topology::triangles ? lod.index_count : 0;
    if (next - lod.first_index != tiled) return false;
    const bool is_new =
        checked_.emplace(lod.first_index, lod.index_count, primitive.vertex_count).second;
    return !is_new || all_below(std::span(model_.indices).subspan(lod.first_index, lod.index_count),
                                primitive.vertex_count);
  }

  bool sound_node(std::size_t index) {
    const ModelNode& node = model_.nodes[index];
    if (node.parent < -1 || node.parent >= static_cast<std::int64_t>(index) ||
        !holds_optional(model_.meshes, node.mesh) || !holds_optional(model_.skins, node.skin) ||
        !holds_optional(model_.cameras, node.camera) ||
        !holds_optional(model_.lights, node.light)) {
      return false;
    }
    if (node.mesh < 0) return true;
    const ModelMesh& mesh = model_.meshes[static_cast<std::size_t>(node.mesh)];
    if (!holds_range(model_.morph_weights, node.first_morph_weight, mesh.morph_targets.size())) {
      return false;
    }
    return node.skin < 0 ||
           std::ranges::all_of(
               mesh.primitives,
               [&](const MeshPrimitive& part) {
                 return fits_skin(part, model_.skins[static_cast<std::size_t>(node.skin)]);
               });
  }

  [[nodiscard]] bool fits_skin(const MeshPrimitive& primitive, const ModelSkin& skin) const {
    if (primitive.first_skin_vertex < 0) return false;
    const auto first = static_cast<std::size_t>(primitive.first_skin_vertex);
    for (const SkinVertex& vertex :
         std::span(model_.skin_vertices).subspan(first, primitive.vertex_count)) {
      for (const std::uint16_t joint : vertex.joints) {
        if (joint >= skin.joints.size()) return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool sound_track(const ClipTrack& track) const {
    if (track.node >= model_.nodes.size() || track.seconds.empty()) return false;
    std::size_t width = track.target == TrackTarget::rotation ? 4 : 3;
    if (track.target == TrackTarget::morph_weights) {
      const std::int32_t mesh = model_.nodes[track.node].mesh;
      if (mesh < 0) return false;
      width = model_.meshes[static_cast<std::size_t>(mesh)].morph_targets.size();
    }
    if (track.interpolation == Interpolation::cubic) width *= 3;
    return width != 0 && track.values.size() == width * track.seconds.size() &&
           std::ranges::all_of(track.seconds, is_finite) && std::ranges::is_sorted(track.seconds);
  }

  const ModelAsset& model_;
  /// Primitives may share their indices.
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> checked_;
};

}  // namespace

bool is_sound(const ModelAsset& model) { return ModelCheck(model).run(); }

}  // namespace tw::detail
