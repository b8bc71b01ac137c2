#pragma once

#include <algorithm>
#include <cstdint>

#include <tickwork/entity/query.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/process/passes.hpp>
#include <tickwork/state/current_world.hpp>

#include "parts.hpp"

namespace tw::detail {

/// How far inside its stated size a character's own capsule is, in metres. It keeps that far from
/// what it touches, so that sliding along a surface never starts inside it.
inline constexpr float character_skin = 0.02F;

/// An entity's body or character, as the solver has it.
template <class S>
struct Slot : BodyTag {
  SolverBody* handle = nullptr;
  typename S::Body built;
  Pose<S> pose;
  Pose<S> pose_before;  ///< This step.
  typename S::Vec scale;
  std::uint32_t teleports = 0;
  std::uint64_t assets = 0;
  std::int64_t made_tick = 0;
  std::uint32_t seen = 0;

  /// The entity's value, of which it has one. Only a step may follow these.
  typename S::Body* body = nullptr;
  typename S::Character* character = nullptr;

  /// How it was moving as the step began, whatever moved it.
  typename S::Vec velocity;
  typename S::Spin spin{};
  bool paused = false;
  bool stirred = false;  ///< Whether it has moved or changed since the last step.
  bool teleported = false;

  Vector<typename S::Part> trigger_parts;
};

template <class S>
struct JointSlot {
  Entity entity;
  SolverJoint* handle = nullptr;
  typename S::Joint built;
  std::uint32_t seen = 0;
};

/// Keeps a solver's bodies in line with the entities' values. None of this is declared state.
template <class S>
class Bodies {
public:
  using Body = typename S::Body;
  using Character = typename S::Character;

  Solver<S>* solver = nullptr;
  float metre = 1;
  Vector<Slot<S>*> slots;  ///< In the order of making.
  Vector<JointSlot<S>> joints;
  bool changed = false;  ///< Set by all that touches the solver.

  [[nodiscard]] Slot<S>* find(Entity entity) const {
    Slot<S>* slot = entity.index() < by_index_.size() ? by_index_[entity.index()] : nullptr;
    return slot != nullptr && slot->entity == entity ? slot : nullptr;
  }
  [[nodiscard]] static const Slot<S>& slot_of(const BodyTag& tag) {
    return static_cast<const Slot<S>&>(tag);
  }

  void sync_all() {
    ++round_;
    const Mask blocking = blocking_mask();
    query(Binding<S>::body).each([&](Entity entity, Body& body) { sync(entity, body, blocking); });
    query(Binding<S>::character).each([&](Entity entity, Character& character) {
      sync(entity, character, blocking);
    });
    std::erase_if(slots, [&](Slot<S>* slot) {
      if (slot->seen == round_) return false;
      end(slot);
      return true;
    });
  }

  void sync(Entity entity, Body& body, Mask blocking) {
    const Check check{entity, "the body", metre};
    const Standing<S> standing = Binding<S>::standing(entity);
    Slot<S>* slot = find(entity);
    if (slot == nullptr || slot->body == nullptr || !same_build(slot->built, body) ||
        slot->scale != standing.scale ||
        (slot->assets != 0 && slot->assets != stamp(entity, body))) {
      slot = &build(entity, body, standing, body.kind);
    } else {
      if (!same_tuning(slot->built, body)) retune(check, *slot, body);
      if (slot->pose != standing.pose) follow(check, *slot, standing);
      if (!same_motion(slot->built, body)) remotion(check, *slot, body);
    }
    slot->body = &body;
    slot->reports = body.lists_contacts || entity.owner() != ProcessHandle();
    note(*slot, standing, blocking);
  }

  void sync(Entity entity, Character& character, Mask blocking) {
    const Check check{entity, "the character", metre};
    check_character(check, character);
    refuse_both(check);
    Standing<S> standing = Binding<S>::standing(entity);
    check_standing(check, standing);
    standing.pose = {standing.pose.position + character.offset};
    Slot<S>* slot = find(entity);
    if (slot == nullptr || slot->character == nullptr || !fits(*slot, character)) {
      slot = &build(entity, character, standing);
    } else if (slot->pose != standing.pose) {
      move_to(*slot, standing.pose);
    }
    slot->character = &character;
    slot->carrier = character.ground;
    note(*slot, standing, blocking);
  }

  /// A dynamic body that is paused while others are not becomes a static one for that time.
  void freeze_if_paused(Slot<S>& slot) {
    if (slot.built.kind != BodyKind::dynamic || slot.paused == (slot.kind == BodyKind::static_))
      return;
    build(slot.entity, *slot.body, Binding<S>::standing(slot.entity),
          slot.paused ? BodyKind::static_ : BodyKind::dynamic);
  }

  /// Puts it there at once, and wakes what it leaves and what it comes to.
  void move_to(Slot<S>& slot, const Pose<S>& pose) {
    if (!slot.trigger) solver->wake_around(slot.handle);
    solver->place(slot.handle, {pose.position, tidied(pose.rotation)});
    if (!slot.trigger || slot.kind == BodyKind::dynamic) solver->wake_around(slot.handle);
    slot.pose = pose;
    slot.stirred = changed = true;
  }

  void untie(JointSlot<S>& joint) {
    if (joint.handle != nullptr) solver->remove(std::exchange(joint.handle, nullptr));
  }

  void clear() {
    for (Slot<S>* slot : slots) end(slot);
    slots.clear();
    joints.clear();
    if (solver != nullptr) std::exchange(solver, nullptr)->destroy();
  }

private:
  static bool same_build(const Body& a, const Body& b) {
    return a.kind == b.kind && a.mass == b.mass && a.layers == b.layers &&
           a.collides_with == b.collides_with && a.trigger == b.trigger && a.one_way == b.one_way &&
           a.fixed_rotation == b.fixed_rotation && a.shapes == b.shapes;
  }
  static bool same_tuning(const Body& a, const Body& b) {
    return a.friction == b.friction && a.bounce == b.bounce && a.gravity_scale == b.gravity_scale &&
           a.linear_damping == b.linear_damping && a.angular_damping == b.angular_damping &&
           a.fast == b.fast && a.can_sleep == b.can_sleep;
  }
  static bool same_motion(const Body& a, const Body& b) {
    return a.velocity == b.velocity && a.angular_velocity == b.angular_velocity &&
           a.asleep == b.asleep;
  }
  static bool fits(const Slot<S>& slot, const Character& character) {
    const typename S::Shape& capsule = slot.built.shapes.front();
    return capsule.radius == character.radius && capsule.height == character.height &&
           slot.layers == character.layers && slot.collides_with == character.collides_with;
  }
  static std::uint64_t stamp(Entity entity, const Body& body) {
    std::uint64_t all = 0;
    for (const typename S::Shape& shape : body.shapes) {
      if (const std::uint64_t one = asset_stamp(entity, shape)) all = hash_combine(all, one);
    }
    return all;
  }
  static void refuse_both(const Check& check) {
    if (check.entity.has(Binding<S>::body) && check.entity.has(Binding<S>::character)) {
      check.refuse("physics.body_and_character",
                   {"shares its entity with another: there is both a "
                    "body and a character"},
                   {"A character collides by itself. Put the body on a child."});
    }
  }

  void note(Slot<S>& slot, const Standing<S>& standing, Mask blocking) const {
    slot.teleported = slot.teleported || slot.teleports != standing.teleports;
    slot.teleports = standing.teleports;
    slot.paused = slot.entity.mask().has(blocking);
    slot.seen = round_;
  }

  Slot<S>& build(Entity entity, Body& body, const Standing<S>& standing, BodyKind kind) {
    const Check check{entity, "the body", metre};
    refuse_both(check);
    check_standing(check, standing);
    check_tuning(check, body);
    check_motion(check, body);
    Vector<typename S::Part> parts = parts_of<S>(check, body, standing.scale);
    Slot<S>& slot = install(entity, body, parts, standing, kind);
    slot.assets = stamp(entity, body);
    slot.body = &body;
    if (body.trigger) slot.trigger_parts = std::move(parts);
    return slot;
  }

  /// To other bodies a character is a kinematic capsule, which never moves within a step.
  Slot<S>& build(Entity entity, const Character& character, const Standing<S>& standing) {
    const Body capsule{.kind = BodyKind::kinematic,
                       .shapes = {S::Shape::capsule(character.radius, character.height)},
                       .friction = 0,
                       .layers = character.layers,
                       .collides_with = character.collides_with};
    const typename S::Part part = standing_capsule(character, character_skin * metre / 4);
    Slot<S>& slot = install(entity, capsule, {&part, 1}, standing, capsule.kind);
    slot.reports = true;
    return slot;
  }

  Slot<S>& install(Entity entity, const Body& body, std::span<const typename S::Part> parts,
                   const Standing<S>& standing, BodyKind kind) {
    Slot<S>* found = find(entity);
    Slot<S>& slot = found != nullptr ? *found : make_slot(entity, standing);
    take_out(slot);
    slot.kind = kind;
    slot.layers = body.layers;
    slot.collides_with = body.collides_with;
    slot.trigger = body.trigger;
    slot.one_way = body.one_way;
    slot.carrier = {};
    slot.built = body;
    slot.pose = slot.pose_before = standing.pose;
    slot.scale = standing.scale;
    slot.body = nullptr;
    slot.character = nullptr;
    slot.velocity = {};
    slot.spin = {};
    slot.stirred = found != nullptr;
    slot.handle = solver->add(slot, body, parts, {slot.pose.position, tidied(slot.pose.rotation)});
    solver->tune(slot.handle, body);
    give_motion(slot, body.asleep && found == nullptr);
    return slot;
  }

  Slot<S>& make_slot(Entity entity, const Standing<S>& standing) {
    auto* slot = world_new<Slot<S>>();
    slot->entity = entity;
    slot->teleports = standing.teleports;
    slot->made_tick = current_tick();
    if (entity.index() >= by_index_.size()) by_index_.resize(entity.index() + 1);
    by_index_[entity.index()] = slot;
    slots.push_back(slot);
    return *slot;
  }

  void retune(const Check& check, Slot<S>& slot, const Body& body) {
    check_tuning(check, body);
    slot.built.friction = body.friction;
    slot.built.bounce = body.bounce;
    slot.built.gravity_scale = body.gravity_scale;
    slot.built.linear_damping = body.linear_damping;
    slot.built.angular_damping = body.angular_damping;
    slot.built.fast = body.fast;
    slot.built.can_sleep = body.can_sleep;
    solver->tune(slot.handle, body);
    give_motion(slot, false);
  }

  /// A solid kinematic body is left for the step to drive there.
  void follow(const Check& check, Slot<S>& slot, const Standing<S>& standing) {
    check_standing(check, standing);
    const bool driven = slot.kind == BodyKind::kinematic && !slot.trigger &&
                        slot.teleports == standing.teleports && slot.made_tick != current_tick();
    if (!driven) move_to(slot, standing.pose);
  }

  void remotion(const Check& check, Slot<S>& slot, const Body& body) {
    check_motion(check, body);
    slot.built.velocity = body.velocity;
    slot.built.angular_velocity = body.angular_velocity;
    slot.built.asleep = body.asleep;
    give_motion(slot, body.asleep);
  }

  void give_motion(Slot<S>& slot, bool asleep) {
    changed = true;
    if (slot.kind != BodyKind::dynamic) return;
    const Body& body = slot.built;
    const bool still = reach_of(body.velocity) == 0 && reach_of(body.angular_velocity) == 0;
    solver->set_motion(slot.handle, body.velocity,
                       body.fixed_rotation ? typename S::Spin{} : body.angular_velocity,
                       asleep && still && body.can_sleep);
  }

  void take_out(Slot<S>& slot) {
    if (slot.handle == nullptr) return;
    changed = true;
    for (JointSlot<S>& joint : joints) {
      if (joint.built.body == slot.entity || joint.built.other == slot.entity) untie(joint);
    }
    if (!slot.trigger) solver->wake_around(slot.handle);
    solver->remove(std::exchange(slot.handle, nullptr));
  }

  void end(Slot<S>* slot) {
    take_out(*slot);
    // A newborn may have its index already.
    if (by_index_[slot->entity.index()] == slot) by_index_[slot->entity.index()] = nullptr;
    world_delete(slot);
  }

  Vector<Slot<S>*> by_index_;
  std::uint32_t round_ = 0;
};

}  // namespace tw::detail
