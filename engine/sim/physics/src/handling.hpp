#pragma once

#include <optional>
#include <utility>

#include "simulation.hpp"

// What gameplay and scenes do to bodies and characters.

namespace tw::detail {

/// Checks the entity's value, and gives it to the solver.
template <class S, class Value>
Value& take_in(Entity entity, const Key<Value>& key) {
  Bodies<S>& bodies = Simulation<S>::get().bodies();
  Value& value = entity.get(key);
  if constexpr (std::is_same_v<Value, typename S::Joint>) {
    check_joint(Check{entity, "the joint", bodies.metre}, value);
  } else {
    bodies.sync(entity, value, blocking_mask());
  }
  return value;
}

template <class S, class Value>
Value& add_value(Entity entity, const Key<Value>& key, Value value) {
  entity.set(key, std::move(value));
  return take_in<S>(entity, key);
}

template <class S, const auto& TheKey>
Result<> placed(Entity entity) {
  try {
    take_in<S>(entity, TheKey);
    return {};
  } catch (const Fault& fault) {
    world().forgive();
    const AllowHeap allow;
    return failure(fault.diagnostic());
  }
}

/// Null unless the entity has a dynamic body.
template <class S>
typename S::Body* pushable(Entity entity) {
  typename S::Body* body = entity.try_get(Binding<S>::body);
  return body != nullptr && body->kind == BodyKind::dynamic ? body : nullptr;
}

template <class S>
void apply_impulse(Entity entity, typename S::Vec impulse, std::optional<typename S::Vec> point) {
  Bodies<S>& bodies = Simulation<S>::get().bodies();
  const Check check{entity, "a push", bodies.metre};
  check.reach("impulse", impulse, physics_limit::strongest);
  if (typename S::Character* character = entity.try_get(Binding<S>::character)) {
    character->velocity += impulse / character->mass;
  }
  typename S::Body* body = pushable<S>(entity);
  if (body == nullptr) return;
  if (point) {
    check.position("point", *point);
    bodies.sync(entity, *body, blocking_mask());
    const SolverBody* handle = bodies.find(entity)->handle;
    const typename S::Vec arm = *point - bodies.solver->center_of_mass(handle);
    body->angular_velocity += bodies.solver->spin_from(handle, cross(arm, impulse));
  }
  body->velocity += impulse / body->mass;
  body->asleep = false;
  check_motion(Check{entity, "the body", bodies.metre}, *body);
}

template <class S>
void apply_force(Entity entity, typename S::Vec force, std::optional<typename S::Vec> point) {
  Bodies<S>& bodies = Simulation<S>::get().bodies();
  typename S::Body* body = pushable<S>(entity);
  if (body == nullptr) return;
  if (point) {
    Check{entity, "a push", bodies.metre}.position("point", *point);
    bodies.sync(entity, *body, blocking_mask());
    body->torque +=
        cross(*point - bodies.solver->center_of_mass(bodies.find(entity)->handle), force);
  }
  body->force += force;
  check_motion(Check{entity, "the body", bodies.metre}, *body);
}

template <class S>
void walk(typename S::Character& character, typename S::Vec wanted, float acceleration) {
  const Check check{.thing = "a walk"};
  check.reach("wanted", wanted, physics_limit::strongest);
  check.range("acceleration", acceleration, 0, infinity);
  typename S::Vec change = wanted - character.velocity;
  if (!character.floating) change = level_part<S>(change);
  const float most = acceleration * tick_seconds();
  character.velocity += length(change) > most ? normalize(change) * most : change;
}

template <class S>
bool jump(typename S::Character& character, float speed, int grace_ticks) {
  Check{.thing = "a jump"}.range("speed", speed, 0, physics_limit::strongest);
  const bool just_left = character.air_ticks > 0 && character.air_ticks <= grace_ticks;
  if (character.jumped || !(character.on_ground || just_left)) return false;
  character.velocity = level_part<S>(character.velocity) + (S::up * speed);
  character.jumped = true;
  return true;
}

inline int drop_through_ticks() { return to_ticks(0.2F); }

}  // namespace tw::detail
