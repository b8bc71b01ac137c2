#pragma once

#include <tickwork/math/scalar.hpp>

namespace tw {

/// In the world, a position or distance in pixels. x runs right and y runs down.
struct Vec2 {
  float x = 0;
  float y = 0;

  bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
constexpr Vec2 operator*(float scale, Vec2 a) { return a * scale; }
constexpr Vec2 operator/(Vec2 a, float divisor) { return {a.x / divisor, a.y / divisor}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& a, float scale) { return a = a * scale; }
constexpr Vec2& operator/=(Vec2& a, float divisor) { return a = a / divisor; }

[[nodiscard]] constexpr float dot(Vec2 a, Vec2 b) { return (a.x * b.x) + (a.y * b.y); }
/// Positive when `b` is clockwise of `a` on the screen.
[[nodiscard]] constexpr float cross(Vec2 a, Vec2 b) { return (a.x * b.y) - (a.y * b.x); }
[[nodiscard]] constexpr float length_squared(Vec2 a) { return dot(a, a); }
[[nodiscard]] constexpr float distance_squared(Vec2 a, Vec2 b) { return length_squared(b - a); }
[[nodiscard]] inline float length(Vec2 a) { return tw::sqrt(length_squared(a)); }
[[nodiscard]] inline float distance(Vec2 a, Vec2 b) { return length(b - a); }
/// A quarter turn clockwise on the screen.
[[nodiscard]] constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }
[[nodiscard]] constexpr Vec2 lerp(Vec2 from, Vec2 to, float fraction) {
  return from + ((to - from) * fraction);
}
[[nodiscard]] constexpr Vec2 min(Vec2 a, Vec2 b) { return {min(a.x, b.x), min(a.y, b.y)}; }
[[nodiscard]] constexpr Vec2 max(Vec2 a, Vec2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }
[[nodiscard]] constexpr Vec2 clamp(Vec2 a, Vec2 low, Vec2 high) { return min(max(a, low), high); }
[[nodiscard]] constexpr Vec2 abs(Vec2 a) { return {tw::abs(a.x), tw::abs(a.y)}; }
/// Bounces `a` off a surface whose normal has length 1.
[[nodiscard]] constexpr Vec2 reflect(Vec2 a, Vec2 normal) {
  return a - (normal * (2 * dot(a, normal)));
}

/// Of length 1, or zero when `a` is too short to have a direction.
[[nodiscard]] Vec2 normalize(Vec2 a);
[[nodiscard]] Vec2 clamp_length(Vec2 a, float max_length);
/// Goes at most `step` towards `to`, and never past it.
[[nodiscard]] Vec2 move_towards(Vec2 from, Vec2 to, float step);
/// Angle 0 points right, and angles grow clockwise on the screen.
[[nodiscard]] Vec2 from_angle(float angle);
[[nodiscard]] float angle_of(Vec2 a);
[[nodiscard]] Vec2 rotate(Vec2 a, float angle);

/// A cell of a grid, or a size in whole pixels.
struct IVec2 {
  int x = 0;
  int y = 0;

  bool operator==(const IVec2&) const = default;
};

constexpr IVec2 operator+(IVec2 a, IVec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr IVec2 operator-(IVec2 a, IVec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr IVec2 operator-(IVec2 a) { return {-a.x, -a.y}; }
constexpr IVec2 operator*(IVec2 a, int scale) { return {a.x * scale, a.y * scale}; }
constexpr IVec2& operator+=(IVec2& a, IVec2 b) { return a = a + b; }
constexpr IVec2& operator-=(IVec2& a, IVec2 b) { return a = a - b; }

[[nodiscard]] constexpr Vec2 to_vec2(IVec2 a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y)};
}
[[nodiscard]] constexpr IVec2 floor_to_int(Vec2 a) {
  return {floor_to_int(a.x), floor_to_int(a.y)};
}

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
constexpr Vec3 operator*(float scale, Vec3 a) { return a * scale; }
constexpr Vec3 operator/(Vec3 a, float divisor) {
  return {a.x / divisor, a.y / divisor, a.z / divisor};
}
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& a, float scale) { return a = a * scale; }

// Templates only so that a braced argument, as in `length({3, 4})`, means a `Vec2`.
template <std::same_as<Vec3> V>
[[nodiscard]] constexpr float dot(V a, V b) {
  return (a.x * b.x) + (a.y * b.y) + (a.z * b.z);
}
/// Part by part.
template <std::same_as<Vec3> V>
constexpr V operator*(V a, V b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <std::same_as<Vec3> V>
[[nodiscard]] constexpr V cross(V a, V b) {
  return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}
template <std::same_as<Vec3> V>
[[nodiscard]] constexpr float length_squared(V a) {
  return dot(a, a);
}
template <std::same_as<Vec3> V>
[[nodiscard]] float length(V a) {
  return tw::sqrt(dot(a, a));
}
template <std::same_as<Vec3> V>
[[nodiscard]] float distance(V a, V b) {
  return length(b - a);
}
template <std::same_as<Vec3> V>
[[nodiscard]] V normalize(V a) {
  const float size = length(a);
  return size > 0 ? a / size : V{};
}
template <std::same_as<Vec3> V>
[[nodiscard]] constexpr V lerp(V from, V to, float fraction) {
  return from + ((to - from) * fraction);
}

}  // namespace tw
