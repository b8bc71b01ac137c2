#pragma once

#include <string_view>

#include <tickwork/physics/solver.hpp>

// What differs between 2D and 3D, under one set of names, so that the rest is written once.

namespace tw::detail {

inline Vec2 turned(float turn, Vec2 point) { return turn == 0 ? point : rotate(point, turn); }
inline Vec3 turned(Quat turn, Vec3 point) { return turn * point; }
/// Turns by `inner`, and then by `outer`.
inline float joined(float outer, float inner) { return outer + inner; }
inline Quat joined(Quat outer, Quat inner) { return outer * inner; }
inline float undone(float turn) { return -turn; }
inline Quat undone(Quat turn) { return inverse(turn); }
inline float tidied(float turn) { return turn; }
inline Quat tidied(Quat turn) { return to_unit(turn); }

/// The velocity that a spin gives a point at `arm` from its axis.
inline Vec2 swirl(float spin, Vec2 arm) { return perpendicular(arm) * spin; }
inline Vec3 swirl(Vec3 spin, Vec3 arm) { return cross(spin, arm); }

/// The turn that a spin makes in one second.
inline float turn_of(float spin) { return spin; }
inline Quat turn_of(Vec3 spin) { return Quat::around(normalize(spin), length(spin)); }
/// Its inverse, going the short way round.
inline float spin_of(float turn) { return wrap_angle(turn); }
inline Vec3 spin_of(Quat turn) {
  const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * (turn.w < 0 ? -1.0F : 1.0F);
  return normalize(axis) * (2 * tw::atan2(length(axis), tw::abs(turn.w)));
}

/// A turn that takes x to `axis`, which has length 1.
inline float turn_along(Vec2 axis) { return angle_of(axis); }
inline Quat turn_along(Vec3 axis) {
  const Vec3 helper = tw::abs(axis.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
  const Vec3 z_axis = normalize(cross(axis, helper));
  return Quat::from_axes(axis, cross(z_axis, axis), z_axis);
}

/// The largest part, whatever its sign; or NaN if any is.
inline float reach_of(float value) { return tw::abs(value); }
inline float reach_of(Vec2 value) {
  return is_nan(value.y) ? value.y : max(tw::abs(value.x), tw::abs(value.y));
}
inline float reach_of(Vec3 value) {
  return reach_of(Vec2{reach_of(Vec2{value.x, value.y}), value.z});
}
inline float reach_of(Quat value) {
  return reach_of(Vec2{reach_of(Vec3{value.x, value.y, value.z}), value.w});
}

template <class S>
typename S::Vec to_world(const Pose<S>& pose, typename S::Vec point) {
  return pose.position + turned(pose.rotation, point);
}
template <class S>
typename S::Vec to_local(const Pose<S>& pose, typename S::Vec point) {
  return turned(undone(pose.rotation), point - pose.position);
}

template <class S>
float height_of(typename S::Vec point) {
  return dot(point, S::up);
}
template <class S>
typename S::Vec level_part(typename S::Vec move) {
  return move - (S::up * height_of<S>(move));
}

inline bool is_within(Entity entity, Entity ancestor) {
  while (entity != Entity() && entity != ancestor) entity = entity.parent();
  return entity == ancestor;
}

/// Where an entity is in the world.
template <class S>
struct Standing {
  Pose<S> pose;
  typename S::Vec scale;
  std::uint32_t teleports = 0;
};

template <class S>
struct Binding;

template <>
struct Binding<Space2D> {
  static constexpr std::string_view name = "2d";
  static constexpr std::string_view part_name = "physics_2d";
  static constexpr Name settings_asset = "tw:physics_2d";
  static constexpr const Key<Body2D>& body = builtin::body_2d;
  static constexpr const Key<Character2D>& character = builtin::character_2d;
  static constexpr const Key<Joint2D>& joint = builtin::joint_2d;
  static constexpr Vec2 unscaled{1, 1};
  static constexpr Vec2 x_axis{1, 0};

  static float metre(const PhysicsSettings2D& settings) { return settings.pixels_per_metre; }
  static Standing<Space2D> standing(Entity entity) {
    const Transform at = entity.world_transform();
    return {{at.position, at.rotation}, at.scale, at.teleports};
  }
  static void set_position(Entity entity, Vec2 position) { entity.set_position(position); }
  static void set_rotation(Entity entity, float rotation) { entity.set_rotation(rotation); }
  static Transform& transform(Entity entity) { return entity.transform(); }
};

template <>
struct Binding<Space3D> {
  static constexpr std::string_view name = "3d";
  static constexpr std::string_view part_name = "physics_3d";
  static constexpr Name settings_asset = "tw:physics_3d";
  static constexpr const Key<Body3D>& body = builtin::body_3d;
  static constexpr const Key<Character3D>& character = builtin::character_3d;
  static constexpr const Key<Joint3D>& joint = builtin::joint_3d;
  static constexpr Vec3 unscaled{1, 1, 1};
  static constexpr Vec3 x_axis{1, 0, 0};

  static float metre(const PhysicsSettings3D& /*settings*/) { return 1; }
  static Standing<Space3D> standing(Entity entity) {
    const Transform3D at = entity.world_transform_3d();
    return {{at.position, at.rotation}, at.scale, at.teleports};
  }
  static void set_position(Entity entity, Vec3 position) { entity.set_position_3d(position); }
  static void set_rotation(Entity entity, Quat rotation) { entity.set_rotation_3d(rotation); }
  static Transform3D& transform(Entity entity) { return entity.transform_3d(); }
};

}  // namespace tw::detail
