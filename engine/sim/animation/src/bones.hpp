#pragma once

#include <tickwork/animation/animator.hpp>
#include <tickwork/model_asset/model_asset.hpp>

namespace tw::detail {

/// Gives the slot a new child of `entity`, unless it holds a living one.
Entity fill_slot(Entity entity, Name slot);
/// Puts each slot's entity at its bone.
void place_slots(Entity entity, const Animator& animator, const ModelAsset& model);

}  // namespace tw::detail
