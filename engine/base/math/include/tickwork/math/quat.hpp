#pragma once

#include <tickwork/math/vec.hpp>

// 3D space is glTF's: metres, right-handed, with y up. A camera or a light looks along its -z, and
// a model faces its +z. Angles are in radians, anticlockwise when seen from the tip of the axis.

namespace tw {

/// A rotation, of length 1.
struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  bool operator==(const Quat&) const = default;

  /// `axis` must have length 1.
  [[nodiscard]] static Quat around(Vec3 axis, float angle);
  /// Rolls about z, then pitches about x, then yaws about y.
  [[nodiscard]] static Quat from_euler(Vec3 angles);
  /// Turns -z to `direction`, keeping y as near to `up` as it can be.
  [[nodiscard]] static Quat looking(Vec3 direction, Vec3 up = {0, 1, 0});
  /// Turns x, y and z to these, which must be of length 1, at right angles and right-handed.
  [[nodiscard]] static Quat from_axes(Vec3 x_axis, Vec3 y_axis, Vec3 z_axis);
};

/// Turns by `b`, and then by `a`.
constexpr Quat operator*(Quat a, Quat b) {
  return {(a.w * b.x) + (a.x * b.w) + (a.y * b.z) - (a.z * b.y),
          (a.w * b.y) - (a.x * b.z) + (a.y * b.w) + (a.z * b.x),
          (a.w * b.z) + (a.x * b.y) - (a.y * b.x) + (a.z * b.w),
          (a.w * b.w) - (a.x * b.x) - (a.y * b.y) - (a.z * b.z)};
}
constexpr Vec3 operator*(Quat turn, Vec3 point) {
  const Vec3 axis{turn.x, turn.y, turn.z};
  const Vec3 side = cross(axis, point) * 2;
  return point + (side * turn.w) + cross(axis, side);
}
[[nodiscard]] constexpr Quat inverse(Quat turn) { return {-turn.x, -turn.y, -turn.z, turn.w}; }
/// Four zeros give no rotation.
[[nodiscard]] Quat to_unit(Quat turn);
/// Both go the short way round. `nlerp` is cheaper, and its speed is not quite even.
[[nodiscard]] Quat nlerp(Quat from, Quat to, float fraction);
[[nodiscard]] Quat slerp(Quat from, Quat to, float fraction);
/// The inverse of `Quat::from_euler`.
[[nodiscard]] Vec3 to_euler(Quat turn);

/// A box with its sides along the axes. The default one is empty.
struct Box3 {
  Vec3 low{infinity, infinity, infinity};
  Vec3 high{-infinity, -infinity, -infinity};

  bool operator==(const Box3&) const = default;

  [[nodiscard]] constexpr bool empty() const { return low.x > high.x; }
  [[nodiscard]] constexpr Vec3 center() const { return (low + high) / 2; }
  [[nodiscard]] constexpr Vec3 size() const { return high - low; }
  constexpr void include(Vec3 point) {
    low = {min(low.x, point.x), min(low.y, point.y), min(low.z, point.z)};
    high = {max(high.x, point.x), max(high.y, point.y), max(high.z, point.z)};
  }
};

}  // namespace tw
