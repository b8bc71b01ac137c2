#include <tickwork/animation/pose.hpp>

#include "mix.hpp"

namespace tw {
namespace {

void fill_pose(const ModelAsset& model, const detail::ClipMix& mix, Pose& pose) {
  pose.nodes.resize(model.nodes.size());
  pose.morph_weights = model.morph_weights;
  for (std::uint32_t index = 0; index < model.nodes.size(); ++index) {
    pose.nodes[index] = mix.node_pose(index);
    const ModelNode& node = model.nodes[index];
    if (node.mesh < 0) continue;
    const std::size_t count =
        model.meshes[static_cast<std::size_t>(node.mesh)].morph_targets.size();
    if (count == 0) continue;
    mix.apply_morphs(index, std::span(pose.morph_weights).subspan(node.first_morph_weight, count));
  }
}

}  // namespace

bool pose_of(Entity entity, const ModelAsset& model, float fraction, Pose& pose) {
  const Animator* animator = entity.try_read(builtin::animator);
  if (animator == nullptr) return false;
  fill_pose(model, detail::ClipMix(model, *animator, entity.paused() ? 1 : fraction), pose);
  return true;
}

void pose_at(const ModelAsset& model, const ModelClip* clip, float seconds, Pose& pose) {
  fill_pose(model, detail::ClipMix(model, clip, seconds), pose);
}

}  // namespace tw
