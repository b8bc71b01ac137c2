#include <tickwork/math/scalar.hpp>

#include "bits.hpp"

namespace tw {

using namespace math_detail;

float trunc(float value) {
  if (is_nan(value)) return not_a_number;
  if (tw::abs(value) >= 0x1p23F) return value;
  return with_sign_of(static_cast<float>(to_int(value)), value);
}

float floor(float value) {
  const float whole = tw::trunc(value);
  return whole > value ? whole - 1 : whole;
}

float ceil(float value) {
  const float whole = tw::trunc(value);
  return whole < value ? whole + 1 : whole;
}

float round(float value) {
  const float whole = tw::trunc(value);
  return tw::abs(value - whole) >= 0.5F ? whole + with_sign_of(1, value) : whole;
}

int ceil_to_int(float value) { return to_int(tw::ceil(value)); }
int round_to_int(float value) { return to_int(tw::round(value)); }

float fmod(float value, float divisor) {
  if (!is_finite(value) || is_nan(divisor) || divisor == 0) return not_a_number;
  const double step = tw::abs(divisor);
  double rest = tw::abs(value);
  // Long division, 24 bits of quotient at a time, so that every product is exact in a double.
  while (rest >= step) {
    double stride = step;
    while (rest >= stride * 0x1p24) stride *= 0x1p24;
    rest -= static_cast<double>(static_cast<std::int32_t>(rest / stride)) * stride;
  }
  return with_sign_of(static_cast<float>(rest), value);
}

float wrap(float value, float length) {
  const float rest = tw::fmod(value, length);
  if (rest >= 0 || is_nan(rest)) return rest;
  return rest + length < length ? rest + length : 0;
}

float wrap_angle(float angle) { return tw::abs(angle) <= pi ? angle : wrap(angle + pi, tau) - pi; }

float lerp_angle(float from, float to, float fraction) {
  return from + (wrap_angle(to - from) * fraction);
}

}  // namespace tw
