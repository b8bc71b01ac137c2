#include <tickwork/math/vec.hpp>

namespace tw {

Vec2 normalize(Vec2 a) {
  const float size = length(a);
  return size > 0 ? a / size : Vec2{};
}

Vec2 clamp_length(Vec2 a, float max_length) {
  const float size = length(a);
  return size > max_length && size > 0 ? a * (max_length / size) : a;
}

Vec2 move_towards(Vec2 from, Vec2 to, float step) {
  const float gap = distance(from, to);
  return gap <= step || gap == 0 ? to : from + ((to - from) * (step / gap));
}

Vec2 from_angle(float angle) { return {tw::cos(angle), tw::sin(angle)}; }

float angle_of(Vec2 a) { return tw::atan2(a.y, a.x); }

Vec2 rotate(Vec2 a, float angle) {
  const Vec2 turn = from_angle(angle);
  return {(a.x * turn.x) - (a.y * turn.y), (a.x * turn.y) + (a.y * turn.x)};
}

}  // namespace tw
