#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <tickwork/math/scalar.hpp>

namespace tw {

/// sRGB from 0 to 1, with alpha that is not multiplied in. White unless told otherwise.
struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;

  /// `Color::rgb(0xff8800)`
  [[nodiscard]] static constexpr Color rgb(std::uint32_t hex) { return rgba((hex << 8U) | 0xffU); }
  [[nodiscard]] static constexpr Color rgba(std::uint32_t hex) {
    return {static_cast<float>(hex >> 24U) / 255, static_cast<float>((hex >> 16U) & 0xffU) / 255,
            static_cast<float>((hex >> 8U) & 0xffU) / 255, static_cast<float>(hex & 0xffU) / 255};
  }

  [[nodiscard]] constexpr Color with_alpha(float alpha) const { return {r, g, b, alpha}; }

  bool operator==(const Color&) const = default;
};

constexpr Color operator*(Color left, Color right) {
  return {left.r * right.r, left.g * right.g, left.b * right.b, left.a * right.a};
}

template <std::same_as<Color> C>
[[nodiscard]] constexpr C lerp(C from, C to, float fraction) {
  return {tw::lerp(from.r, to.r, fraction), tw::lerp(from.g, to.g, fraction),
          tw::lerp(from.b, to.b, fraction), tw::lerp(from.a, to.a, fraction)};
}

/// Reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);

}  // namespace tw
