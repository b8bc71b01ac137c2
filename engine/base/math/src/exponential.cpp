#include <tickwork/math/scalar.hpp>

#include "bits.hpp"

namespace tw {
namespace {

using namespace math_detail;

constexpr double log_of_two = 0.69314718055994530942;
constexpr int exponent_bias = 1023;

constexpr auto exponential_terms =
    series<12>([](std::size_t power) { return 1 / factorial(power); });

double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + exponent_bias) << 52U);
}

float exponential(double value) {
  if (value > 100) return infinity;
  if (value < -110) return 0;
  const double doublings = nearest_whole(value * (1 / log_of_two));
  const double result = evaluate(exponential_terms, value - (doublings * log_of_two)) *
                        power_of_two(static_cast<int>(doublings));
  return result >= 0x1.ffffffp127 ? infinity : static_cast<float>(result);
}

/// Of a positive finite value.
double logarithm(double value) {
  constexpr double root_two = 1.41421356237309504880;
  const int doublings =
      static_cast<int>(std::bit_cast<std::uint64_t>(value * root_two) >> 52U) - exponent_bias;
  const double near_one = value * power_of_two(-doublings);
  const double ratio = (near_one - 1) / (near_one + 1);
  return (doublings * log_of_two) + (2 * ratio * evaluate(odd_reciprocals, ratio * ratio));
}

float power_of_magnitude(float magnitude, float exponent) {
  if (magnitude == 1) return 1;
  if (magnitude == 0 || magnitude == infinity) {
    return (magnitude > 1) == (exponent > 0) ? infinity : 0;
  }
  return exponential(logarithm(magnitude) * exponent);
}

}  // namespace

float exp(float value) { return is_nan(value) ? not_a_number : exponential(value); }

float log(float value) {
  if (is_nan(value) || value < 0) return not_a_number;
  if (value == 0) return -infinity;
  return value == infinity ? infinity : static_cast<float>(logarithm(value));
}

float pow(float base, float exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (is_nan(base) || is_nan(exponent)) return not_a_number;
  const bool is_whole = tw::trunc(exponent) == exponent;
  if (base < 0 && is_finite(base) && !is_whole) return not_a_number;
  const bool is_odd = is_whole && tw::abs(exponent) < 0x1p24F && to_int(exponent) % 2 != 0;
  const float magnitude = power_of_magnitude(tw::abs(base), exponent);
  return is_odd ? with_sign_of(magnitude, base) : magnitude;
}

}  // namespace tw
