#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tw {

/// Between sRGB bytes and light from 0 to 1, the same on every machine.
struct SrgbTables {
  static constexpr int light_steps = 16'383;

  std::array<float, 256> light{};
  std::array<std::uint8_t, light_steps + 1> byte{};
};

[[nodiscard]] const SrgbTables& srgb_tables();

/// Averages RGBA8 texels with straight alpha as light, each counting for as much as it covers.
class ColorSum {
public:
  /// The weights must add up to 1.
  void add(const std::uint8_t* texel, float weight) {
    alpha_ += static_cast<float>(texel[3]) * weight;
    // Clear texels count for a little, so that an area of them keeps its colour.
    const float share = (static_cast<float>(texel[3]) + 0.001F) * weight;
    shares_ += share;
    for (std::size_t channel = 0; channel < 3; ++channel)
      light_[channel] += tables_.light[texel[channel]] * share;
  }

  void write(std::uint8_t* texel) const {
    const float to_steps = SrgbTables::light_steps / shares_;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const float step = (light_[channel] * to_steps) + 0.5F;
      texel[channel] =
          step < SrgbTables::light_steps ? tables_.byte[static_cast<std::size_t>(step)] : 255;
    }
    texel[3] = static_cast<std::uint8_t>(alpha_ < 255 ? alpha_ + 0.5F : 255);
  }

private:
  const SrgbTables& tables_ = srgb_tables();
  std::array<float, 3> light_{};
  float shares_ = 0;
  float alpha_ = 0;
};

}  // namespace tw
