#pragma once

#include <array>

#include "accessor.hpp"

namespace tw::gltf {

/// Unlike a `NodePose`, it can hold the shear of a turned node under a stretched one.
struct Affine {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin;

  [[nodiscard]] static Affine of(const std::array<float, 16>& columns) {
    return {vector_at(columns.data()), vector_at(&columns[4]), vector_at(&columns[8]),
            vector_at(&columns[12])};
  }
  [[nodiscard]] static Affine of(const NodePose& pose) {
    return {pose.rotation * Vec3{pose.scale.x, 0, 0}, pose.rotation * Vec3{0, pose.scale.y, 0},
            pose.rotation * Vec3{0, 0, pose.scale.z}, pose.position};
  }

  [[nodiscard]] Vec3 turn(Vec3 v) const {
    return {(x.x * v.x) + (y.x * v.y) + (z.x * v.z), (x.y * v.x) + (y.y * v.y) + (z.y * v.z),
            (x.z * v.x) + (y.z * v.y) + (z.z * v.z)};
  }
  [[nodiscard]] Vec3 apply(Vec3 point) const { return turn(point) + origin; }
  [[nodiscard]] bool mirrors() const { return dot(cross(x, y), z) < 0; }

  [[nodiscard]] Affine operator*(const Affine& inner) const {
    return {turn(inner.x), turn(inner.y), turn(inner.z), apply(inner.origin)};
  }
};

}  // namespace tw::gltf
