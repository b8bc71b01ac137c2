#pragma once

#include <tickwork/math/sort.hpp>

#include "bodies.hpp"

// The two halves of a step: telling the solver what gameplay moves, and reading back the rest.

namespace tw::detail {

/// A kinematic body that goes further than this in a tick, in metres, jumps and carries nothing.
inline constexpr float longest_drive = 2;

template <class S>
bool is_driven(const Slot<S>& slot) {
  return slot.kind == BodyKind::kinematic && slot.body != nullptr;
}

template <class S>
void apply_own_velocity(const Slot<S>& slot, float seconds) {
  const typename S::Body& body = *slot.body;
  const bool spins = reach_of(body.angular_velocity) != 0;
  if (slot.paused || (reach_of(body.velocity) == 0 && !spins)) return;
  const Pose<S> pose = Binding<S>::standing(slot.entity).pose;
  Binding<S>::set_position(slot.entity, pose.position + (body.velocity * seconds));
  if (!spins) return;
  const typename S::Turn turn = turn_of(body.angular_velocity * seconds);
  Binding<S>::set_rotation(slot.entity, tidied(joined(turn, pose.rotation)));
}

/// Gives a kinematic body the velocity that takes it to its entity in one step.
template <class S>
void drive(Bodies<S>& bodies, Slot<S>& slot, float seconds) {
  const Standing<S> standing = Binding<S>::standing(slot.entity);
  const Pose<S>& goal = standing.pose;
  const bool was_moving = reach_of(slot.velocity) != 0 || reach_of(slot.spin) != 0;
  slot.velocity = {};
  slot.spin = {};
  if (goal != slot.pose) {
    check_standing(Check{slot.entity, "the body", bodies.metre}, standing);
    if (slot.trigger ||
        distance(goal.position, slot.pose.position) > longest_drive * bodies.metre) {
      bodies.move_to(slot, goal);
      slot.pose_before = goal;
    } else {
      slot.velocity = (goal.position - slot.pose.position) / seconds;
      slot.spin = spin_of(joined(goal.rotation, undone(slot.pose.rotation))) / seconds;
      slot.pose = goal;
      slot.stirred = true;
    }
  }
  const bool moving = reach_of(slot.velocity) != 0 || reach_of(slot.spin) != 0;
  if (moving || was_moving)
    bodies.solver->set_motion(slot.handle, slot.velocity, slot.spin, !moving);
}

/// Gives the bodies that have a force on them.
template <class S>
Vector<Slot<S>*> begin_step(Bodies<S>& bodies, float seconds) {
  Vector<Slot<S>*> driven;
  Vector<Slot<S>*> pushed;
  for (Slot<S>* slot : bodies.slots) {
    slot->pose_before = slot->pose;
    if (slot->body == nullptr) continue;
    if (is_driven(*slot)) {
      apply_own_velocity(*slot, seconds);
      driven.push_back(slot);
    } else if (slot->kind == BodyKind::dynamic) {
      const typename S::Body& body = *slot->body;
      slot->velocity = body.velocity;
      slot->spin = body.angular_velocity;
      if (body.force == typename S::Vec{} && body.torque == typename S::Spin{}) continue;
      check_motion(Check{slot->entity, "the body", bodies.metre}, body);
      pushed.push_back(slot);
    }
  }
  // Only now is each where its parents have taken it.
  for (Slot<S>* slot : driven) drive(bodies, *slot, seconds);
  return pushed;
}

/// False if it slept through the step.
template <class S>
bool read_motion(const Bodies<S>& bodies, Slot<S>& slot) {
  typename S::Body& body = *slot.body;
  const bool asleep = bodies.solver->asleep(slot.handle);
  if (asleep && body.asleep) return false;
  const Motion<S> motion = bodies.solver->motion(slot.handle);
  if (!is_finite(reach_of(motion.pose.position) + reach_of(motion.pose.rotation) +
                 reach_of(motion.velocity) + reach_of(motion.spin))) {
    Check{slot.entity, "the body"}.refuse(
        "physics.unstable", {"has been flung out of the range of numbers"},
        {"Look for joints that cannot all hold, or masses that differ by thousands of times."});
  }
  slot.pose.position = motion.pose.position;
  if (!body.fixed_rotation) slot.pose.rotation = motion.pose.rotation;
  slot.built.velocity = body.velocity = asleep ? typename S::Vec{} : motion.velocity;
  slot.built.angular_velocity = body.angular_velocity = asleep ? typename S::Spin{} : motion.spin;
  slot.built.asleep = body.asleep = asleep;
  slot.stirred = true;
  return true;
}

inline int depth_of(Entity entity) {
  int depth = 0;
  for (; entity != Entity(); entity = entity.parent()) ++depth;
  return depth;
}

/// Parents go first. A child is put back where the solver has it even if only its parent moved.
template <class S>
void place_children(Vector<Slot<S>*>& children) {
  tw::sort(children, [](const Slot<S>* a, const Slot<S>* b) {
    return depth_of(a->entity) < depth_of(b->entity);
  });
  for (Slot<S>* slot : children) {
    if (Binding<S>::standing(slot->entity).pose == slot->pose) continue;
    Binding<S>::set_position(slot->entity, slot->pose.position);
    Binding<S>::set_rotation(slot->entity, slot->pose.rotation);
    // Rounding must not pass for a move by gameplay.
    slot->pose = Binding<S>::standing(slot->entity).pose;
  }
}

template <class S>
void end_step(Bodies<S>& bodies) {
  Vector<Slot<S>*> children;
  for (Slot<S>* slot : bodies.slots) {
    if (slot->body == nullptr) continue;
    if (!slot->paused) {
      slot->body->force = {};
      slot->body->torque = {};
    }
    if (is_driven(*slot) && slot->pose != slot->pose_before) {
      bodies.solver->place(slot->handle, {slot->pose.position, tidied(slot->pose.rotation)});
    }
    if (slot->kind != BodyKind::dynamic) continue;
    const bool moved = read_motion(bodies, *slot);
    if (slot->entity.parent() != Entity()) {
      children.push_back(slot);
    } else if (moved) {
      auto& transform = Binding<S>::transform(slot->entity);
      transform.position = slot->pose.position;
      transform.rotation = slot->pose.rotation;
    }
  }
  place_children<S>(children);
}

/// A solver that is rebuilt after each step never sees a body lie still for long enough.
template <class S>
void put_the_slow_to_sleep(Bodies<S>& bodies) {
  constexpr float slow = 0.02F;
  for (Slot<S>* slot : bodies.slots) {
    if (slot->kind != BodyKind::dynamic || !slot->built.can_sleep) continue;
    typename S::Body& body = *slot->body;
    if (max(reach_of(slot->velocity), reach_of(body.velocity)) < slow * bodies.metre &&
        max(reach_of(slot->spin), reach_of(body.angular_velocity)) < slow) {
      body.velocity = {};
      body.angular_velocity = {};
      body.asleep = true;
    }
  }
}

}  // namespace tw::detail
