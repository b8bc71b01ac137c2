#include <algorithm>
#include <set>

#include "affine.hpp"
#include "steps.hpp"

namespace tw::gltf {
namespace {

ModelSkin read_skin(Work& work, const Value& json) {
  ModelSkin skin{.name = json["name"].name()};
  for (const Value& joint : json["joints"].items()) {
    skin.joints.push_back({.node = work.node_places[joint.index_in(work.document["nodes"])],
                           .inverse_bind = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}});
  }
  const Value index = json["inverseBindMatrices"];
  if (!index) return skin;
  const Elements<float> matrices = read_floats(work.document, index, 16);
  if (matrices.count < skin.joints.size()) {
    index.refuse("gltf.bad_range",
                 {"has ", matrices.count, " matrices for ", skin.joints.size(), " joints"});
  }
  for (std::size_t at = 0; at < skin.joints.size(); ++at) {
    std::copy_n(matrices.at(at), 16, skin.joints[at].inverse_bind.begin());
  }
  return skin;
}

/// Checks that the skin has each joint that the primitive names, and widens those joints' bounds.
void bind(const ModelAsset& model, const MeshPrimitive& primitive, std::size_t morph_count,
          const Value& node, ModelSkin& skin) {
  if (primitive.first_skin_vertex < 0) {
    node.refuse("gltf.missing", {"has a skin, but a primitive of its mesh has no JOINTS_0"});
  }
  const SkinVertex* influences = model.skin_vertices.data() + primitive.first_skin_vertex;
  for (std::size_t vertex = 0; vertex < primitive.vertex_count; ++vertex) {
    for (std::size_t at = 0; at < 4 && influences[vertex].weights[at] != 0; ++at) {
      const std::size_t index = influences[vertex].joints[at];
      if (index >= skin.joints.size()) {
        node.refuse("gltf.bad_index",
                    {"has a mesh that uses joint ", index, ", but a skin of ", skin.joints.size()});
      }
      SkinJoint& joint = skin.joints[index];
      const Affine to_joint = Affine::of(joint.inverse_bind);
      const Vec3 position =
          to_joint.apply(model.vertices[primitive.first_vertex + vertex].position);
      Box3 reach{position, position};
      for (std::size_t target = 0; target < morph_count; ++target) {
        const MorphDelta* deltas = model.morph_deltas.data() + primitive.first_morph_delta;
        Box3 step{{}, {}};
        step.include(to_joint.turn(deltas[(target * primitive.vertex_count) + vertex].position));
        reach = {reach.low + step.low, reach.high + step.high};
      }
      joint.bounds.include(reach.low);
      joint.bounds.include(reach.high);
    }
  }
}

}  // namespace

void read_skins(Work& work) {
  ModelAsset& model = work.model;
  for (const Value& skin : work.document["skins"].items()) {
    model.skins.push_back(read_skin(work, skin));
  }
  std::set<std::pair<std::int32_t, std::int32_t>> bound;
  for (std::size_t index = 0; index < work.node_places.size(); ++index) {
    ModelNode& node = model.nodes[work.node_places[index]];
    if (node.skin < 0) continue;
    const ModelMesh& mesh = model.meshes[static_cast<std::size_t>(node.mesh)];
    const auto is_rigid = [](const MeshPrimitive& part) { return part.first_skin_vertex < 0; };
    if (std::ranges::all_of(mesh.primitives, is_rigid)) node.skin = -1;
    if (node.skin < 0 || !bound.emplace(node.mesh, node.skin).second) continue;
    for (const MeshPrimitive& primitive : mesh.primitives) {
      bind(model, primitive, primitive.first_morph_delta < 0 ? 0 : mesh.morph_targets.size(),
           work.document["nodes"].at(index), model.skins[static_cast<std::size_t>(node.skin)]);
    }
  }
}

}  // namespace tw::gltf
