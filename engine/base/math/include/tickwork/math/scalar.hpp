#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

// Maths that gives the same bits with every compiler and processor, and needs no libm. Call these
// qualified, as `tw::sin(x)`: a bare `sin(x)` may find the C library's. Angles are in radians.
// A result that is not a number is always `tw::not_a_number`.

namespace tw {

inline constexpr float pi = 3.14159265358979323846F;
inline constexpr float tau = 2 * pi;
inline constexpr float infinity = __builtin_huge_valf();
inline constexpr float not_a_number = std::bit_cast<float>(0x7fc00000U);

template <class T>
concept Number = std::integral<T> || std::floating_point<T>;

template <Number T>
[[nodiscard]] constexpr T min(T left, T right) {
  return right < left ? right : left;
}
template <Number T>
[[nodiscard]] constexpr T max(T left, T right) {
  return left < right ? right : left;
}
template <Number T>
[[nodiscard]] constexpr T clamp(T value, T low, T high) {
  return tw::min(tw::max(value, low), high);
}
template <Number T>
[[nodiscard]] constexpr T abs(T value) {
  return value > T{0} ? value : static_cast<T>(T{0} - value);
}
/// -1, 0 or 1.
template <Number T>
[[nodiscard]] constexpr T sign(T value) {
  return static_cast<T>((value > T{0} ? 1 : 0) - (value < T{0} ? 1 : 0));
}

[[nodiscard]] constexpr bool is_nan(float value) {
  return (std::bit_cast<std::uint32_t>(value) & 0x7fffffffU) > 0x7f800000U;
}
[[nodiscard]] constexpr bool is_finite(float value) {
  return (std::bit_cast<std::uint32_t>(value) & 0x7fffffffU) < 0x7f800000U;
}

[[nodiscard]] constexpr float radians(float degrees) { return degrees * (pi / 180); }
[[nodiscard]] constexpr float degrees(float radians) { return radians * (180 / pi); }
[[nodiscard]] constexpr float lerp(float from, float to, float fraction) {
  return from + ((to - from) * fraction);
}
/// Goes at most `step` towards `to`, and never past it.
[[nodiscard]] constexpr float move_towards(float from, float to, float step) {
  return from < to ? tw::min(from + step, to) : tw::max(from - step, to);
}
/// Eases from 0 at `low` to 1 at `high`.
[[nodiscard]] constexpr float smoothstep(float low, float high, float value) {
  if (value <= low) return 0;
  if (value >= high) return 1;
  const float fraction = (value - low) / (high - low);
  return fraction * fraction * (3 - (2 * fraction));
}

/// Drops the fraction. A plain cast is undefined out of range, and processors disagree there; this
/// gives the nearest `int`, and 0 for NaN.
[[nodiscard]] constexpr int to_int(float value) {
  if (is_nan(value)) return 0;
  if (value >= 0x1p31F) return INT32_MAX;
  return value <= -0x1p31F ? INT32_MIN : static_cast<int>(value);
}
[[nodiscard]] constexpr std::int64_t to_int64(double value) {
  if (value >= 0x1p63) return INT64_MAX;
  if (value <= -0x1p63) return INT64_MIN;
  return value > -0x1p63 ? static_cast<std::int64_t>(value) : 0;
}
[[nodiscard]] constexpr int floor_to_int(float value) {
  const int whole = to_int(value);
  return whole != INT32_MIN && static_cast<float>(whole) > value ? whole - 1 : whole;
}
[[nodiscard]] int ceil_to_int(float value);
[[nodiscard]] int round_to_int(float value);

/// The processor's own instruction, which IEEE 754 makes exact. The builtin would call libm.
[[nodiscard]] inline float sqrt(float value) {
  if (value < 0 || is_nan(value)) return not_a_number;
#if defined(__x86_64__)
  __asm__("sqrtss %0, %0" : "+x"(value));
#elif defined(__aarch64__)
  __asm__("fsqrt %s0, %s0" : "+w"(value));
#else
#error "Tickwork's maths is written for x86-64 and aarch64."
#endif
  return value;
}

// Exact: each gives what IEEE 754 and the C library define.
[[nodiscard]] float trunc(float value);
[[nodiscard]] float floor(float value);
[[nodiscard]] float ceil(float value);
/// Halves go away from zero.
[[nodiscard]] float round(float value);
/// Has the sign of `value`.
[[nodiscard]] float fmod(float value, float divisor);

/// Brings `value` into [0, `length`), for a positive length.
[[nodiscard]] float wrap(float value, float length);
/// The same direction, from -pi to pi.
[[nodiscard]] float wrap_angle(float angle);
/// Turns the short way round.
[[nodiscard]] float lerp_angle(float from, float to, float fraction);

// Within one unit in the last place of the true value, for every input.
[[nodiscard]] float sin(float angle);
[[nodiscard]] float cos(float angle);
[[nodiscard]] float tan(float angle);
[[nodiscard]] float asin(float value);
[[nodiscard]] float acos(float value);
[[nodiscard]] float atan(float value);
[[nodiscard]] float atan2(float y, float x);
[[nodiscard]] float exp(float value);
[[nodiscard]] float log(float value);
[[nodiscard]] float pow(float base, float exponent);

}  // namespace tw
