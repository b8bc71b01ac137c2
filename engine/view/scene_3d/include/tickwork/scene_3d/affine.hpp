#pragma once

#include <tickwork/math/quat.hpp>

namespace tw {

/// Any mix of moving, turning, stretching and shearing: where the axes and the origin go.
struct Affine {
  Vec3 x_axis{1, 0, 0};
  Vec3 y_axis{0, 1, 0};
  Vec3 z_axis{0, 0, 1};
  Vec3 origin;

  /// From a `Transform3D` or a `NodePose`.
  template <class Pose>
  [[nodiscard]] static constexpr Affine of(const Pose& pose) {
    return {pose.rotation * Vec3{pose.scale.x, 0, 0}, pose.rotation * Vec3{0, pose.scale.y, 0},
            pose.rotation * Vec3{0, 0, pose.scale.z}, pose.position};
  }

  [[nodiscard]] constexpr Vec3 turn(Vec3 direction) const {
    return (x_axis * direction.x) + (y_axis * direction.y) + (z_axis * direction.z);
  }
  [[nodiscard]] constexpr Vec3 apply(Vec3 point) const { return origin + turn(point); }
  /// The least box that holds all of a moved one.
  [[nodiscard]] Box3 apply(const Box3& box) const;
  /// Negative if it mirrors.
  [[nodiscard]] constexpr float determinant() const { return dot(cross(x_axis, y_axis), z_axis); }
  /// No length grows by more than this.
  [[nodiscard]] float largest_stretch() const;
};

/// Does `inner`, and then `outer`.
constexpr Affine operator*(const Affine& outer, const Affine& inner) {
  return {outer.turn(inner.x_axis), outer.turn(inner.y_axis), outer.turn(inner.z_axis),
          outer.apply(inner.origin)};
}

/// One that flattens space has none, and gives the identity.
[[nodiscard]] Affine inverse(const Affine& affine);

}  // namespace tw
