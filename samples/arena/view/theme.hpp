#pragma once

#include <array>

#include <tickwork/canvas/styles.hpp>

#include "match.hpp"

namespace arena {

namespace colors {
inline constexpr tw::Color ink = tw::Color::rgb(0x0c0a18);
inline constexpr tw::Color panel = tw::Color::rgb(0x191935);
inline constexpr tw::Color slate = tw::Color::rgb(0x342f58);
inline constexpr tw::Color dim = tw::Color::rgb(0x8585ad);
inline constexpr tw::Color paper = tw::Color::rgb(0xf9ecd0);
inline constexpr tw::Color brass = tw::Color::rgb(0xa8662e);
inline constexpr tw::Color gold = tw::Color::rgb(0xf8d065);
inline constexpr tw::Color fire = tw::Color::rgb(0xff9f3d);
inline constexpr tw::Color danger = tw::Color::rgb(0xeb3f52);
inline constexpr tw::Color magic = tw::Color::rgb(0xbe73f5);
inline constexpr tw::Color time = tw::Color::rgb(0x9beeff);
inline constexpr std::array<tw::Color, seat_count> seats{
    tw::Color::rgb(0x45bdf5), tw::Color::rgb(0x7fd443), tw::Color::rgb(0xbe73f5),
    tw::Color::rgb(0xffc233)};
}  // namespace colors

/// The scene and the prefabs use the same numbers.
namespace layers {
inline constexpr int floor = 1;
inline constexpr int actors = 2;
inline constexpr int shots = 3;
inline constexpr int air = 4;
inline constexpr int enemy_shots = 5;  ///< Nothing may hide them.
}  // namespace layers

/// `scale` is how many pixels each pixel of the font covers.
[[nodiscard]] inline tw::TextStyle lettering(tw::Color color, tw::Align align = tw::Align::center,
                                             int scale = 1) {
  return {.size = static_cast<float>(8 * scale),
          .color = color,
          .align = align,
          .outline = colors::ink.with_alpha(color.a),
          .font = "art/pixel"};
}

}  // namespace arena
