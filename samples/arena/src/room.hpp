#pragma once

#include <tickwork/tickwork.hpp>

namespace arena {

// Distances are in pixels, and speeds in pixels a tick. A position is a point on the floor.

inline constexpr tw::Rect floor_area{14, 66, 612, 284};
inline constexpr tw::Vec2 dial_center{320, 206};

[[nodiscard]] constexpr tw::Vec2 start_position(int seat) {
  return {245 + (static_cast<float>(seat) * 50), 226};
}

/// Shots are drawn this far above the point of the floor that they are over.
inline constexpr tw::Vec2 shot_lift{0, -10};

}  // namespace arena
