#include <algorithm>
#include <cmath>

#include <tickwork/scene_3d/affine.hpp>

namespace tw {

Box3 Affine::apply(const Box3& box) const {
  if (box.empty()) return box;
  const auto unsigned_parts = [](Vec3 a) {
    return Vec3{std::abs(a.x), std::abs(a.y), std::abs(a.z)};
  };
  const Vec3 half = box.size() / 2;
  const Vec3 reach = unsigned_parts(x_axis * half.x) + unsigned_parts(y_axis * half.y) +
                     unsigned_parts(z_axis * half.z);
  const Vec3 center = apply(box.center());
  return {center - reach, center + reach};
}

float Affine::largest_stretch() const {
  // Gershgorin's bound on the axes' dot products, which is exact when nothing is sheared.
  const float xy = std::abs(dot(x_axis, y_axis));
  const float xz = std::abs(dot(x_axis, z_axis));
  const float yz = std::abs(dot(y_axis, z_axis));
  return std::sqrt(std::max({length_squared(x_axis) + xy + xz, length_squared(y_axis) + xy + yz,
                             length_squared(z_axis) + xz + yz}));
}

Affine inverse(const Affine& affine) {
  const float determinant = affine.determinant();
  if (determinant == 0) return {};
  const Vec3 x = cross(affine.y_axis, affine.z_axis) / determinant;
  const Vec3 y = cross(affine.z_axis, affine.x_axis) / determinant;
  const Vec3 z = cross(affine.x_axis, affine.y_axis) / determinant;
  Affine result{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {}};
  result.origin = -result.turn(affine.origin);
  return result;
}

}  // namespace tw
