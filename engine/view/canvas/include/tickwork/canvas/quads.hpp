#pragma once

#include <bit>
#include <cmath>

#include <tickwork/canvas/draw_list.hpp>
#include <tickwork/math/color.hpp>

namespace tw {

/// Written so that NaN gives 0.
inline float saturated(float value) {
  const float floored = value > 0 ? value : 0;
  return floored < 1 ? floored : 1;
}

inline Rgba8 to_rgba8(Color color) {
  // All four channels at once, which compilers do not manage from a loop.
  using Floats = float __attribute__((vector_size(16)));
  using Ints = std::int32_t __attribute__((vector_size(16)));
  using Bytes = std::uint8_t __attribute__((vector_size(4)));
  constexpr Floats none{};
  constexpr Floats full{255, 255, 255, 255};
  Floats channels = (std::bit_cast<Floats>(color) * full) + 0.5F;
  channels = channels > none ? channels : none;
  channels = channels < full ? channels : full;
  return std::bit_cast<Rgba8>(
      __builtin_convertvector(__builtin_convertvector(channels, Ints), Bytes));
}

inline Vec2 magnitudes(Vec2 vector) { return {std::abs(vector.x), std::abs(vector.y)}; }

inline Quad upright_quad(Rect area, Color color, unsigned flags) {
  return {.corner = area.min(),
          .across = {area.width, 0},
          .down = {0, area.height},
          .flags = static_cast<std::uint16_t>(flags),
          .color = to_rgba8(color)};
}

/// Of an upright box. False, too, if there is a NaN in it.
inline bool can_be_seen(Vec2 center, Vec2 size, const Rect& visible) {
  const Vec2 gap = magnitudes(center - visible.center());
  const Vec2 reach = (size + visible.size()) / 2;
  return gap.x < reach.x && gap.y < reach.y;
}

inline bool can_be_seen(const Quad& quad, const Rect& visible) {
  return can_be_seen(quad.corner + ((quad.across + quad.down) / 2),
                     magnitudes(quad.across) + magnitudes(quad.down), visible);
}

inline void add_if_seen(DrawList& list, int layer, const Quad& quad) {
  if (quad.color[3] != 0 && can_be_seen(quad, list.placement.visible_area))
    list.append(layer) = quad;
}

/// Pixels of the output for each unit of the canvas.
inline float pixels_per_unit(const DrawList& list) { return length(list.placement.x_axis); }

}  // namespace tw
