#pragma once

#include <string_view>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/picture.hpp>
#include <tickwork/ui/style.hpp>

namespace tw::ui {

class Ui;
using tw::Picture;

/// Draws in the units of `Widget::area`, later over earlier, and cut to the clip.
class Painter {
public:
  Painter(Ui& ui, Canvas canvas, int layer) : ui_(ui), canvas_(canvas), layer_(layer) {}

  void fill(Rect area, Color color, float radius = 0);
  /// Just inside the area's edge.
  void outline(Rect area, Color color, float thickness = 1, float radius = 0);
  /// From `top` at the top to `bottom`.
  void gradient(Rect area, Color top, Color bottom);
  /// Around the area, fading out over `spread`.
  void shadow(Rect area, Color color, float spread);
  void line(Vec2 from, Vec2 to, Color color, float thickness = 1);
  void circle(Vec2 center, float radius, Color color);
  /// One of the theme's, as large as fits in the middle of the area. An unknown name draws nothing.
  void icon(std::string_view name, Rect area, Color color);
  void picture(const Picture& picture, Rect area, Color tint = {});
  /// One line, in the middle of the area's height. It ends in an ellipsis if it is too wide.
  void text(std::string_view text, Rect area, const TextLook& look);
  /// Lines that wrap at the area's width, from its top.
  void paragraph(std::string_view text, Rect area, const TextLook& look);
  /// Text from `Ui::lay_out`, from its top left corner.
  void shaped(const TextLayout& layout, Vec2 corner, const TextLook& look);

  /// Runs `draw` with the clip narrowed to `area`.
  template <class Draw>
  void clipped(Rect area, const Draw& draw) {
    canvas_.push_clip(area);
    draw();
    canvas_.pop_clip();
  }
  [[nodiscard]] Rect clip() const { return canvas_.visible_area(); }

  /// A named colour of the theme.
  [[nodiscard]] Color color(std::string_view name) const;
  [[nodiscard]] Ui& ui() const { return ui_; }
  /// For whatever else a canvas can draw. Draw on `layer()`, to stay in order.
  [[nodiscard]] Canvas& canvas() { return canvas_; }
  [[nodiscard]] int layer() const { return layer_; }

  float opacity = 1;  ///< Multiplies every colour's alpha.

private:
  [[nodiscard]] Color faded(Color color) const { return color.with_alpha(color.a * opacity); }

  Ui& ui_;
  Canvas canvas_;
  int layer_;
};

}  // namespace tw::ui
