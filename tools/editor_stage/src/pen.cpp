#include "pen.hpp"

#include <array>

namespace tw::editor {

void Pen::line(Vec2 from, Vec2 to, Color color, float width) const {
  canvas_.stroke(from, to, {.color = color, .thickness = width * scale_});
}

void Pen::path(std::span<const Vec2> points, Color color, float width) const {
  for (std::size_t at = 1; at < points.size(); ++at) line(points[at - 1], points[at], color, width);
}

void Pen::loop(std::span<const Vec2> points, Color color, float width) const {
  path(points, color, width);
  line(points.back(), points.front(), color, width);
}

void Pen::arrow_head(Vec2 tip, Vec2 direction, float size, Color color) const {
  const Vec2 along = normalize(direction) * (size * scale_);
  const Vec2 side = perpendicular(along) * 0.4F;
  const std::array corners{tip, tip - along + side, tip - along - side};
  canvas_.triangle(corners[0], corners[1], corners[2], {.color = color});
  loop(corners, color, 1.5F);
}

void Pen::fill(Vec2 corner, Vec2 across, Vec2 down, Color color, Color edge) const {
  canvas_.piece({}, {}, corner, across, down, {.tint = color});
  loop(std::array{corner, corner + across, corner + across + down, corner + down}, edge, 1.5F);
}

void Pen::circle(Vec2 center, float radius, Color color, float thickness) const {
  canvas_.circle(center, radius * scale_, {.color = color, .thickness = thickness * scale_});
}

}  // namespace tw::editor
