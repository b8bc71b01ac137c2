#pragma once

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
  const std::array channels{color.r, color.g, color.b, color.a};
  Rgba8 bytes{};
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a call.
    bytes[index] = static_cast<std::uint8_t>((saturated(channels[index]) * 255) + 0.5F);
  }
  return bytes;
}

inline Quad upright_quad(Rect area, Color color, unsigned flags) {
  return {.corner = area.min(),
          .across = {area.width, 0},
          .down = {0, area.height},
          .flags = static_cast<std::uint16_t>(flags),
          .color = to_rgba8(color)};
}

/// False, too, for a quad with a NaN in it.
inline bool can_be_seen(const Quad& quad, const Rect& visible) {
  const Vec2 twice_offset =
      (quad.corner * 2) + quad.across + quad.down - (visible.min() * 2) - visible.size();
  return std::abs(twice_offset.x) <
             std::abs(quad.across.x) + std::abs(quad.down.x) + visible.width &&
         std::abs(twice_offset.y) <
             std::abs(quad.across.y) + std::abs(quad.down.y) + visible.height;
}

inline void add_if_seen(DrawList& list, int layer, const Quad& quad) {
  if (quad.color[3] != 0 && can_be_seen(quad, list.placement.visible_area)) list.add(layer, quad);
}

/// Pixels of the output for each unit of the canvas.
inline float pixels_per_unit(const DrawList& list) { return length(list.placement.x_axis); }

}  // namespace tw
