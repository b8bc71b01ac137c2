#pragma once

#include <string_view>

#include "space.hpp"

// No number reaches a solver unless it has passed these.

namespace tw::detail {

/// In metres, kilograms and seconds.
namespace physics_limit {

inline constexpr float smallest = 0.01F;
inline constexpr float largest = 1e4F;
/// Further than anything can fall: a float there is too coarse for a step to change it.
inline constexpr float furthest = 1e9F;
inline constexpr float fastest = 1e4F;
inline constexpr float acceleration = 1e6F;
inline constexpr float lightest = 1e-3F;
inline constexpr float heaviest = 1e6F;
inline constexpr float strongest = 1e12F;
inline constexpr std::size_t shapes = 1024;
inline constexpr std::size_t convex_points = 256;

}  // namespace physics_limit

/// Faults, naming the thing and its field, if a number is out of range.
struct Check {
  Entity entity;  ///< May be empty.
  std::string_view thing;
  float metre = 1;

  void range(std::string_view field, float value, float low, float high) const {
    if (!(value >= low && value <= high)) refuse_number(field, value, low, high);
  }
  /// Every part of it, either way from 0.
  template <class T>
  void reach(std::string_view field, const T& value, float most) const {
    if (!(reach_of(value) <= most)) refuse_number(field, reach_of(value), -most, most);
  }
  void size(std::string_view field, float value) const {
    range(field, value, physics_limit::smallest * metre / 2, physics_limit::largest * metre);
  }
  template <class T>
  void offset(std::string_view field, const T& value) const {
    reach(field, value, physics_limit::largest * metre);
  }
  template <class T>
  void position(std::string_view field, const T& value) const {
    reach(field, value, physics_limit::furthest * metre);
  }
  template <class Kind>
  void kind(Kind value, Kind last) const {
    range("kind", static_cast<float>(value), 0, static_cast<float>(last));
  }

  [[noreturn]] void refuse_number(std::string_view field, float value, float low, float high) const;
  /// `flaw` follows the name of the thing.
  [[noreturn]] void refuse(std::string_view code, TextPieces flaw, TextPieces remedy) const;
};

template <class S>
void check_settings(const typename S::Settings& settings) {
  const Check check{.thing = "the physics setting", .metre = Binding<S>::metre(settings)};
  check.range("pixels_per_metre", check.metre, 0.01F, 4096);
  check.reach("gravity", settings.gravity, physics_limit::fastest * check.metre);
  check.range("iterations", static_cast<float>(settings.iterations), 1, 256);
  check.range("substeps", static_cast<float>(settings.substeps), 1, 32);
}

template <class S>
void check_standing(const Check& check, const Standing<S>& standing) {
  check.position("position", standing.pose.position);
  check.reach("rotation", standing.pose.rotation, physics_limit::furthest);
  check.reach("scale", standing.scale, physics_limit::largest);
}

template <class Body>
void check_tuning(const Check& check, const Body& body) {
  check.kind(body.kind, BodyKind::dynamic);
  check.range("mass", body.mass, physics_limit::lightest, physics_limit::heaviest);
  check.range("friction", body.friction, 0, 10);
  check.range("bounce", body.bounce, 0, 1);
  check.reach("gravity_scale", body.gravity_scale, 100);
  check.range("linear_damping", body.linear_damping, 0, 1000);
  check.range("angular_damping", body.angular_damping, 0, 1000);
}

template <class Body>
void check_motion(const Check& check, const Body& body) {
  const float strongest = body.mass * physics_limit::acceleration * check.metre;
  check.reach("velocity", body.velocity, physics_limit::fastest * check.metre);
  check.reach("angular_velocity", body.angular_velocity, physics_limit::fastest);
  check.reach("force", body.force, strongest);
  check.reach("torque", body.torque, strongest * check.metre);
}

template <class Character>
void check_character(const Check& check, const Character& character) {
  check.range("radius", character.radius, 0.05F * check.metre, 100 * check.metre);
  check.range("height", character.height, 2 * character.radius, 200 * check.metre);
  check.offset("offset", character.offset);
  check.range("max_slope", character.max_slope, 0, 1.5F);
  check.range("step_height", character.step_height, 0, character.height);
  check.range("mass", character.mass, physics_limit::lightest, physics_limit::heaviest);
  check.range("push_force", character.push_force, 0, physics_limit::strongest);
  check.reach("gravity_scale", character.gravity_scale, 100);
  check.range("max_fall_speed", character.max_fall_speed, 0, physics_limit::fastest * check.metre);
  check.reach("velocity", character.velocity, physics_limit::fastest * check.metre);
  check.reach("ground_velocity", character.ground_velocity, physics_limit::strongest);
}

template <class Joint>
void check_joint(const Check& check, const Joint& joint) {
  constexpr bool flat = std::is_same_v<Joint, Joint2D>;
  check.kind(joint.kind, JointKind::distance);
  if (flat && joint.kind == JointKind::ball) {
    check.refuse("physics.bad_joint", {"is a ball, which only 3D has"}, {"Use a hinge."});
  }
  check.offset("anchor", joint.anchor);
  check.position("other_anchor", joint.other_anchor);
  check.range("axis", length(joint.axis), 1e-6F, 1e6F);
  const bool turns = joint.kind == JointKind::hinge || joint.kind == JointKind::ball;
  const float widest = turns ? (flat ? 100 * tau : pi) : physics_limit::largest * check.metre;
  check.range("lower", joint.lower, joint.kind == JointKind::distance ? 0 : -widest, widest);
  check.range("upper", joint.upper, joint.lower, widest);
  check.reach("motor_speed", joint.motor_speed, physics_limit::fastest * check.metre);
  check.range("motor_force", joint.motor_force, 0, physics_limit::strongest);
  check.range("spring_hertz", joint.spring_hertz, 0, 1000);
  check.range("spring_damping", joint.spring_damping, 0, 100);
  check.range("break_force", joint.break_force, 0, physics_limit::strongest);
  check.position("rest.anchor", joint.rest.anchor);
  check.position("rest.other_anchor", joint.rest.other_anchor);
  check.reach("rest.rotation", joint.rest.rotation, physics_limit::furthest);
  check.reach("rest.other_rotation", joint.rest.other_rotation, physics_limit::furthest);
  check.position("rest.length", joint.rest.length);
}

}  // namespace tw::detail
