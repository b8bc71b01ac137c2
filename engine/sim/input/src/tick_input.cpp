#include <tickwork/input/tick_input.hpp>

namespace tw {
namespace {

constexpr std::int16_t full_tilt = 32767;

}  // namespace

std::int16_t quantise_axis(float value) {
  if (value >= 1) return full_tilt;
  if (value <= -1) return -full_tilt;
  if (value > 0) return static_cast<std::int16_t>(static_cast<int>(value * 2 * full_tilt + 1) / 2);
  if (value < 0) return static_cast<std::int16_t>(static_cast<int>(value * 2 * full_tilt - 1) / 2);
  return 0;
}

float axis_value(std::int16_t quantised) {
  return quantised <= -full_tilt ? -1.0F : static_cast<float>(quantised) / full_tilt;
}

}  // namespace tw
