#include <tickwork/scene_3d/scene_3d.hpp>

namespace tw {

void Scene3D::line(Vec3 from, Vec3 to, const DebugLineStyle& style) {
  lines_.push_back({from, to, style});
}

void Scene3D::box(const Box3& box, const Transform3D& place, const DebugLineStyle& style) {
  if (box.empty()) return;
  const auto corner = [&](unsigned bits) {
    return place.apply({(bits & 1U) != 0 ? box.high.x : box.low.x,
                        (bits & 2U) != 0 ? box.high.y : box.low.y,
                        (bits & 4U) != 0 ? box.high.z : box.low.z});
  };
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((bits & axis) == 0) line(corner(bits), corner(bits | axis), style);
    }
  }
}

void Scene3D::sphere(Vec3 center, float radius, const DebugLineStyle& style) {
  constexpr int steps = 32;
  for (int step = 0; step < steps; ++step) {
    const Vec2 a = from_angle(tau * step / steps) * radius;
    const Vec2 b = from_angle(tau * (step + 1) / steps) * radius;
    line(center + Vec3{a.x, a.y, 0}, center + Vec3{b.x, b.y, 0}, style);
    line(center + Vec3{a.x, 0, a.y}, center + Vec3{b.x, 0, b.y}, style);
    line(center + Vec3{0, a.x, a.y}, center + Vec3{0, b.x, b.y}, style);
  }
}

void Scene3D::axes(const Transform3D& place, float size) {
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    line(place.position, place.apply(axis * size),
         {.color = {axis.x, axis.y, axis.z}, .on_top = true});
  }
}

}  // namespace tw
