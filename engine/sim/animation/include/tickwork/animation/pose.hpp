#pragma once

#include <vector>

#include <tickwork/entity/entity.hpp>
#include <tickwork/model_asset/model_asset.hpp>

// For views and tools: these use the heap. Keep a `Pose` between calls, and they allocate once.

namespace tw {

struct Pose {
  std::vector<NodePose> nodes;       ///< One for each of the model's, relative to its parent.
  std::vector<float> morph_weights;  ///< Laid out as the model's are.
};

/// The entity's pose, `fraction` of the way from the tick before the last (0) to the last (1). It
/// needs a `ReadScope`, and keeps nothing, so it is right after a rewind too. It gives false, and
/// leaves `pose` alone, if the entity has no animator: the model is then at rest.
bool pose_of(Entity entity, const ModelAsset& model, float fraction, Pose& pose);

/// One clip at a time, with no world. A null clip gives the model at rest.
void pose_at(const ModelAsset& model, const ModelClip* clip, float seconds, Pose& pose);

}  // namespace tw
