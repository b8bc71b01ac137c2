#pragma once

#include <tickwork/animation/animator.hpp>
#include <tickwork/model_asset/model_asset.hpp>

// Each of these faults, with the nearest name that there is, if it finds nothing.

namespace tw::detail {

[[nodiscard]] const ModelAsset& require_model(Entity entity);
[[nodiscard]] std::uint32_t require_bone(const ModelAsset& model, Name bone);
/// The name may be empty, a clip's, or that of a blend of clips.
void require_playable(const Animator& animator, const ModelAsset& model, Name name);
[[nodiscard]] ClipBlend& require_blend(Animator& animator, Name blend);
[[nodiscard]] AnimationLayer& require_layer(Animator& animator, Name layer);

}  // namespace tw::detail
