#include "bones.hpp"

#include "mix.hpp"
#include "names.hpp"

namespace tw {

Entity detail::fill_slot(Entity entity, Name slot) {
  if (const Entity bound = entity.try_slot(slot)) return bound;
  const Entity child = create_entity({.name = slot, .parent = entity});
  static_cast<void>(child.transform_3d());
  entity.bind_slot(slot, child);
  return child;
}

void detail::place_slots(Entity entity, const Animator& animator, const ModelAsset& model) {
  if (animator.slots.empty()) return;
  const ClipMix mix(model, animator, 1);
  for (const auto& [slot, bone] : animator.slots) {
    // One that has been killed or taken elsewhere, as a dropped sword is, no longer follows.
    const Entity follower = entity.try_slot(slot);
    if (follower.parent() != entity) continue;
    Transform3D placed = mix.node_transform(require_bone(model, bone));
    placed.teleports = follower.transform_3d().teleports;
    follower.transform_3d() = placed;
  }
}

Entity follow_bone(Entity entity, Name slot, Name bone) {
  const ModelAsset& model = detail::require_model(entity);
  static_cast<void>(detail::require_bone(model, bone));
  Animator& animator = entity.get_or_add(builtin::animator);
  animator.slots[slot] = bone;
  const Entity follower = detail::fill_slot(entity, slot);
  if (follower.parent() != entity) follower.set_parent(entity);
  detail::place_slots(entity, animator, model);
  return follower;
}

Transform3D bone_transform(Entity entity, Name bone) {
  const ModelAsset& model = detail::require_model(entity);
  const Animator* animator = entity.try_read(builtin::animator);
  const detail::ClipMix mix = animator != nullptr ? detail::ClipMix(model, *animator, 1)
                                                  : detail::ClipMix(model, nullptr, 0);
  return combine(entity.world_transform_3d(),
                 mix.node_transform(detail::require_bone(model, bone)));
}

}  // namespace tw
