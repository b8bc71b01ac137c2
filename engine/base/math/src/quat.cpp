#include <tickwork/math/quat.hpp>

namespace tw {
namespace {

float alignment(Quat a, Quat b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z) + (a.w * b.w); }

Quat weighted_sum(Quat a, float of_a, Quat b, float of_b) {
  return to_unit({(a.x * of_a) + (b.x * of_b), (a.y * of_a) + (b.y * of_b),
                  (a.z * of_a) + (b.z * of_b), (a.w * of_a) + (b.w * of_b)});
}

}  // namespace

Quat Quat::around(Vec3 axis, float angle) {
  const Vec3 part = axis * tw::sin(angle / 2);
  return {part.x, part.y, part.z, tw::cos(angle / 2)};
}

Quat Quat::from_euler(Vec3 angles) {
  return around({0, 1, 0}, angles.y) * around({1, 0, 0}, angles.x) * around({0, 0, 1}, angles.z);
}

Quat Quat::looking(Vec3 direction, Vec3 up) {
  const Vec3 back = normalize(-direction);
  if (back == Vec3{}) return {};
  Vec3 right = cross(up, back);
  if (length_squared(right) < 1e-10F) {
    right = cross(tw::abs(back.z) < 0.9F ? Vec3{0, 0, -1} : Vec3{0, 1, 0}, back);
  }
  right = normalize(right);
  return from_axes(right, cross(back, right), back);
}

Quat Quat::from_axes(Vec3 x_axis, Vec3 y_axis, Vec3 z_axis) {
  // Each line is the rotation times four times one of its parts. The largest part loses least.
  const Vec3 twist{y_axis.z - z_axis.y, z_axis.x - x_axis.z, x_axis.y - y_axis.x};
  const float xy = x_axis.y + y_axis.x;
  const float xz = x_axis.z + z_axis.x;
  const float yz = y_axis.z + z_axis.y;
  const float trace = x_axis.x + y_axis.y + z_axis.z;
  if (trace > 0) return to_unit({twist.x, twist.y, twist.z, 1 + trace});
  if (x_axis.x > y_axis.y && x_axis.x > z_axis.z) {
    return to_unit({1 + (2 * x_axis.x) - trace, xy, xz, twist.x});
  }
  if (y_axis.y > z_axis.z) return to_unit({xy, 1 + (2 * y_axis.y) - trace, yz, twist.y});
  return to_unit({xz, yz, 1 + (2 * z_axis.z) - trace, twist.z});
}

Quat to_unit(Quat turn) {
  const float size = tw::sqrt(alignment(turn, turn));
  return size > 0 ? Quat{turn.x / size, turn.y / size, turn.z / size, turn.w / size} : Quat{};
}

Quat nlerp(Quat from, Quat to, float fraction) {
  return weighted_sum(from, 1 - fraction, to, alignment(from, to) < 0 ? -fraction : fraction);
}

Quat slerp(Quat from, Quat to, float fraction) {
  const float cosine = alignment(from, to);
  if (tw::abs(cosine) > 0.9995F) return nlerp(from, to, fraction);
  const float angle = tw::acos(tw::abs(cosine));
  const float of_to = tw::sin(angle * fraction);
  return weighted_sum(from, tw::sin(angle * (1 - fraction)), to, cosine < 0 ? -of_to : of_to);
}

Vec3 to_euler(Quat turn) {
  const Vec3 right = turn * Vec3{1, 0, 0};
  const Vec3 up = turn * Vec3{0, 1, 0};
  const Vec3 back = turn * Vec3{0, 0, 1};
  const float level = length(Vec2{back.x, back.z});
  const float pitch = tw::atan2(-back.y, level);
  // Looking straight up or down, yaw and roll are one turn.
  if (level < 1e-4F) return {pitch, tw::atan2(-right.z, right.x), 0};
  return {pitch, tw::atan2(back.x, back.z), tw::atan2(right.y, up.y)};
}

}  // namespace tw
