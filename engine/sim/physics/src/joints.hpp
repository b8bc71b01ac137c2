#pragma once

#include <algorithm>

#include "bodies.hpp"

namespace tw::detail {

template <class Joint>
bool same_joint(const Joint& a, const Joint& b) {
  return a.kind == b.kind && a.body == b.body && a.other == b.other && a.rest == b.rest &&
         a.limited == b.limited && a.lower == b.lower && a.upper == b.upper &&
         a.spring_hertz == b.spring_hertz && a.spring_damping == b.spring_damping &&
         a.collide == b.collide;
}

template <class S>
Pose<S> pose_or_world(const Bodies<S>& bodies, Entity entity) {
  const Slot<S>* slot = bodies.find(entity);
  return slot != nullptr ? Pose<S>{slot->pose.position, tidied(slot->pose.rotation)} : Pose<S>{};
}

/// Notes in `rest` how the two bodies lie now.
template <class S>
void tie(const Bodies<S>& bodies, const Check& check, typename S::Joint& joint) {
  for (Entity at = check.entity; joint.body == Entity() && at != Entity(); at = at.parent()) {
    if (at.has(Binding<S>::body)) joint.body = at;
  }
  const bool to_world_itself = joint.other == Entity();
  if (!joint.body.has(Binding<S>::body) ||
      (!to_world_itself && !joint.other.has(Binding<S>::body))) {
    check.refuse("physics.bad_joint", {"ties an entity that has no body"},
                 {"Give bodies to the entities in 'body' and 'other'."});
  }
  const Standing<S> at = Binding<S>::standing(check.entity);
  check_standing(check, at);
  const Pose<S> one = pose_or_world(bodies, joint.body);
  const Pose<S> other = pose_or_world(bodies, joint.other);
  const typename S::Vec anchor = to_world(at.pose, joint.anchor * at.scale);
  const typename S::Turn frame =
      joined(tidied(at.pose.rotation), turn_along(normalize(joint.axis)));
  joint.rest = {.tied = true,
                .anchor = to_local(one, anchor),
                .rotation = joined(undone(one.rotation), frame),
                .other_anchor = to_local(other, anchor),
                .other_rotation = joined(undone(other.rotation), frame)};
  if (joint.kind != JointKind::distance) return;
  joint.rest.other_anchor = joint.other_anchor;
  if (!to_world_itself)
    joint.rest.other_anchor = joint.other_anchor * bodies.find(joint.other)->scale;
  joint.rest.length = distance(anchor, to_world(other, joint.rest.other_anchor));
}

/// False if one of its bodies is gone.
template <class S>
bool sync_joint(Bodies<S>& bodies, JointSlot<S>& slot, typename S::Joint& joint) {
  const Check check{slot.entity, "the joint", bodies.metre};
  const auto died = [](Entity entity) { return entity != Entity() && !entity.alive(); };
  if (died(joint.body) || died(joint.other)) return false;
  check_joint(check, joint);
  if (!joint.rest.tied) tie(bodies, check, joint);
  if (joint.body == joint.other) {
    check.refuse("physics.bad_joint", {"ties a body to itself"}, {"Name another in 'other'."});
  }
  const Slot<S>* one = bodies.find(joint.body);
  const Slot<S>* other = bodies.find(joint.other);
  if (one == nullptr || (other == nullptr && joint.other != Entity())) return false;

  if (!same_joint(slot.built, joint)) bodies.untie(slot);
  const bool can_move =
      one->kind == BodyKind::dynamic || (other != nullptr && other->kind == BodyKind::dynamic);
  const bool is_new = slot.handle == nullptr && can_move;
  if (is_new) {
    typename S::Joint tidy = joint;
    tidy.rest.rotation = tidied(joint.rest.rotation);
    tidy.rest.other_rotation = tidied(joint.rest.other_rotation);
    slot.handle = bodies.solver->add(tidy, one->handle, other != nullptr ? other->handle : nullptr);
  }
  const bool motor_changed =
      joint.motor_speed != slot.built.motor_speed || joint.motor_force != slot.built.motor_force;
  if (slot.handle != nullptr && (is_new || motor_changed)) {
    bodies.solver->drive(slot.handle, joint.motor_speed, joint.motor_force);
  }
  slot.built = joint;
  return true;
}

template <class S>
void sync_joints(Bodies<S>& bodies) {
  Vector<JointSlot<S>>& slots = bodies.joints;
  const std::uint32_t round = slots.empty() ? 1 : slots.front().seen + 1;
  query(Binding<S>::joint).each([&](Entity entity, typename S::Joint& joint) {
    auto slot = std::ranges::lower_bound(slots, entity, {}, &JointSlot<S>::entity);
    if (slot == slots.end() || slot->entity != entity)
      slot = slots.insert(slot, {.entity = entity});
    if (sync_joint(bodies, *slot, joint)) {
      slot->seen = round;
    } else {
      entity.remove(Binding<S>::joint);
    }
  });
  for (JointSlot<S>& slot : slots) {
    if (slot.seen != round) bodies.untie(slot);
  }
  std::erase_if(slots, [&](const JointSlot<S>& slot) { return slot.seen != round; });
}

inline float twist_of(float turn) { return turn; }
inline float twist_of(Quat turn) { return wrap_angle(2 * tw::atan2(turn.x, turn.w)); }

template <class S>
float joint_position(const Bodies<S>& bodies, const typename S::Joint& joint) {
  const Pose<S> one = pose_or_world(bodies, joint.body);
  const Pose<S> other = pose_or_world(bodies, joint.other);
  const typename S::Turn frame = joined(other.rotation, joint.rest.other_rotation);
  const typename S::Vec apart =
      to_world(one, joint.rest.anchor) - to_world(other, joint.rest.other_anchor);
  switch (joint.kind) {
    case JointKind::hinge:
      return twist_of(joined(undone(frame), joined(one.rotation, joint.rest.rotation)));
    case JointKind::slider:
      return dot(apart, turned(frame, Binding<S>::x_axis));
    case JointKind::distance:
      return length(apart);
    default:
      return 0;
  }
}

/// After a step: notes where each joint is, and breaks those that were strained too far.
template <class S>
void read_joints(Bodies<S>& bodies, float substep_seconds) {
  for (JointSlot<S>& slot : bodies.joints) {
    if (slot.handle == nullptr) continue;
    typename S::Joint& joint = slot.entity.get(Binding<S>::joint);
    joint.position = joint_position(bodies, joint);
    if (joint.break_force == 0 ||
        bodies.solver->strain(slot.handle, substep_seconds) <= joint.break_force) {
      continue;
    }
    const JointBroke broke{slot.entity};
    slot.entity.post(broke);
    for (const Entity end : {joint.body, joint.other}) {
      if (end != slot.entity) end.post(broke);
    }
    bodies.untie(slot);
    slot.entity.remove(Binding<S>::joint);
  }
}

}  // namespace tw::detail
