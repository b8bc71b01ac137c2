#pragma once

#include <tickwork/math/vec.hpp>

namespace tw {

/// An upright rectangle from its top left corner. It holds its top and left edges, not the others.
struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  [[nodiscard]] static constexpr Rect from_center(Vec2 center, Vec2 size) {
    return {center.x - (size.x / 2), center.y - (size.y / 2), size.x, size.y};
  }
  /// From any two opposite corners.
  [[nodiscard]] static constexpr Rect from_corners(Vec2 a, Vec2 b) {
    const Vec2 corner = tw::min(a, b);
    const Vec2 size = tw::max(a, b) - corner;
    return {corner.x, corner.y, size.x, size.y};
  }

  [[nodiscard]] constexpr Vec2 min() const { return {x, y}; }
  [[nodiscard]] constexpr Vec2 max() const { return {x + width, y + height}; }
  [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
  [[nodiscard]] constexpr Vec2 center() const { return {x + (width / 2), y + (height / 2)}; }
  [[nodiscard]] constexpr bool contains(Vec2 point) const {
    return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
  }
  [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height &&
           other.y < y + height;
  }
  /// Larger by `margin` on every side; a negative margin shrinks it.
  [[nodiscard]] constexpr Rect grown(float margin) const {
    return {x - margin, y - margin, width + (2 * margin), height + (2 * margin)};
  }
  /// The nearest point inside, or on an edge.
  [[nodiscard]] constexpr Vec2 clamp(Vec2 point) const { return tw::clamp(point, min(), max()); }

  bool operator==(const Rect&) const = default;
};

}  // namespace tw
