#include <algorithm>

#include <tickwork/model_asset/model_asset.hpp>

namespace tw {

int ModelAsset::node_index(Name node_name) const {
  const auto found = std::ranges::find(nodes, node_name, &ModelNode::name);
  return found == nodes.end() ? -1 : static_cast<int>(found - nodes.begin());
}

const ModelClip* ModelAsset::clip(Name clip_name) const {
  const auto found = std::ranges::find(clips, clip_name, &ModelClip::name);
  return found == clips.end() ? nullptr : &*found;
}

ModelCounts counts_of(const ModelAsset& model) {
  ModelCounts counts{.materials = model.materials.size() - (model.has_default_material ? 1 : 0),
                     .animations = model.clips.size()};
  for (const ModelMesh& mesh : model.meshes) {
    for (const MeshPrimitive& primitive : mesh.primitives) {
      if (primitive.topology != Topology::triangles) continue;
      counts.triangles += primitive.lods.front().index_count / 3;
    }
  }
  std::vector<bool> is_joint(model.nodes.size());
  for (const ModelSkin& skin : model.skins) {
    for (const SkinJoint& joint : skin.joints) is_joint[joint.node] = true;
  }
  counts.joints = static_cast<std::size_t>(std::count(is_joint.begin(), is_joint.end(), true));
  return counts;
}

}  // namespace tw
