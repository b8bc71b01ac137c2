#include <tickwork/math/scalar.hpp>

#include "bits.hpp"

namespace tw {
namespace {

using namespace math_detail;

constexpr double half_pi = 1.57079632679489661923;

constexpr auto sine_terms =
    series<7>([](std::size_t power) { return 1 / factorial((2 * power) + 1); });
constexpr auto cosine_terms = series<7>([](std::size_t power) { return 1 / factorial(2 * power); });

/// An angle as whole quarter turns, and a rest of at most an eighth of a turn either way.
struct Reduced {
  std::uint32_t quarters;
  double rest;
};

/// Multiplies by 2/pi in fixed point, using only the 96 of its bits that reach the result mod 4.
Reduced reduce_large(float magnitude) {
  static constexpr std::array<std::uint32_t, 8> two_over_pi = {
      0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
  const std::uint64_t mantissa = (bits_of(magnitude) & 0x7fffffU) | 0x800000U;
  const std::uint32_t first_bit = (bits_of(magnitude) >> 23U) - 120;
  const auto word = [first_bit](std::uint32_t offset) {
    const std::uint32_t index = (first_bit / 32) + offset;
    const std::uint64_t pair = (std::uint64_t{two_over_pi[index]} << 32U) | two_over_pi[index + 1];
    return (pair << (first_bit % 32)) >> 32U;
  };
  const std::uint64_t turns =
      ((mantissa * word(0)) << 32U) + (mantissa * word(1)) + ((mantissa * word(2)) >> 32U);
  const std::uint64_t quarters = (turns + (std::uint64_t{1} << 61U)) >> 62U;
  const auto rest = static_cast<std::int64_t>(turns - (quarters << 62U));
  return {static_cast<std::uint32_t>(quarters), static_cast<double>(rest) * 0x1p-62 * half_pi};
}

Reduced reduce(float magnitude) {
  if (magnitude >= 0x1p16F) return reduce_large(magnitude);
  // The head has 33 bits, so its product with `quarters` is exact.
  constexpr double half_pi_head = 0x1.921fb544p0;
  constexpr double half_pi_tail = 6.07710050650619224932e-11;
  const double angle = magnitude;
  const double quarters = nearest_whole(angle * (1 / half_pi));
  return {static_cast<std::uint32_t>(quarters),
          (angle - (quarters * half_pi_head)) - (quarters * half_pi_tail)};
}

double sine(std::uint32_t quarters, double rest) {
  const double x = -(rest * rest);
  const double value =
      (quarters & 1U) != 0 ? evaluate(cosine_terms, x) : rest * evaluate(sine_terms, x);
  return (quarters & 2U) != 0 ? -value : value;
}

/// For a ratio from 0 to 1. Taking off the nearest anchor's angle leaves a series that ends soon.
double arc_tangent(double ratio) {
  static constexpr std::array<double, 5> anchor_angles = {
      0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680, half_pi / 2};
  const double anchor = nearest_whole(ratio * 4);
  const double rest = (ratio - (anchor / 4)) / (1 + (ratio * (anchor / 4)));
  return anchor_angles[static_cast<std::size_t>(anchor)] +
         (rest * evaluate(odd_reciprocals, -(rest * rest)));
}

/// Of a point with no negative coordinate.
double first_quadrant_angle(double y, double x) {
  if (y == 0) return 0;
  if (y == x) return half_pi / 2;
  return y < x ? arc_tangent(y / x) : half_pi - arc_tangent(x / y);
}

/// sqrt(1 - value²), refined from the float instruction to the precision of a double.
double other_side(float value) {
  const double square = (1.0 - value) * (1.0 + value);
  const double guess = tw::sqrt(static_cast<float>(square));
  return guess == 0 ? 0 : (guess + (square / guess)) / 2;
}

float negated_for(float source, double result) {
  return static_cast<float>(has_sign(source) ? -result : result);
}

}  // namespace

float sin(float angle) {
  if (!is_finite(angle)) return not_a_number;
  const auto [quarters, rest] = reduce(tw::abs(angle));
  return negated_for(angle, sine(quarters, rest));
}

float cos(float angle) {
  if (!is_finite(angle)) return not_a_number;
  const auto [quarters, rest] = reduce(tw::abs(angle));
  return static_cast<float>(sine(quarters + 1, rest));
}

float tan(float angle) {
  if (!is_finite(angle)) return not_a_number;
  const auto [quarters, rest] = reduce(tw::abs(angle));
  return negated_for(angle, sine(quarters, rest) / sine(quarters + 1, rest));
}

float asin(float value) {
  if (is_nan(value) || tw::abs(value) > 1) return not_a_number;
  return negated_for(value, first_quadrant_angle(tw::abs(value), other_side(value)));
}

float acos(float value) {
  if (is_nan(value) || tw::abs(value) > 1) return not_a_number;
  const double angle = first_quadrant_angle(other_side(value), tw::abs(value));
  return static_cast<float>(value < 0 ? (2 * half_pi) - angle : angle);
}

float atan(float value) { return tw::atan2(value, 1); }

float atan2(float y, float x) {
  if (is_nan(y) || is_nan(x)) return not_a_number;
  const double angle = first_quadrant_angle(tw::abs(y), tw::abs(x));
  return negated_for(y, has_sign(x) ? (2 * half_pi) - angle : angle);
}

}  // namespace tw
