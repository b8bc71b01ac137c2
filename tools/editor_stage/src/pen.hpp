#pragma once

#include <span>

#include <tickwork/canvas/canvas.hpp>

namespace tw::editor {

/// Draws shapes with smooth edges over a picture. Points are in pixels, and widths and radii in
/// units of the interface.
class Pen {
public:
  Pen(Canvas canvas, float ui_scale) : canvas_(canvas), scale_(ui_scale) {}

  void line(Vec2 from, Vec2 to, Color color, float width = 1) const;
  void path(std::span<const Vec2> points, Color color, float width = 1) const;
  void loop(std::span<const Vec2> points, Color color, float width = 1) const;
  void arrow_head(Vec2 tip, Vec2 direction, float size, Color color) const;
  void fill(Vec2 corner, Vec2 across, Vec2 down, Color color, Color edge) const;
  void circle(Vec2 center, float radius, Color color, float thickness = 0) const;

  [[nodiscard]] float scale() const { return scale_; }

private:
  mutable Canvas canvas_;
  float scale_;
};

}  // namespace tw::editor
