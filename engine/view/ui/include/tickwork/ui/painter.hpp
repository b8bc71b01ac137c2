#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/ui/style.hpp>

namespace tw::ui {

class Theme;
class Ui;

/// Pixels that are no asset of the project, such as a thumbnail. Cheap to copy, and never changed.
class Picture {
public:
  Picture() = default;
  /// sRGB RGBA8 with straight alpha, from the top row down.
  Picture(IVec2 size, std::vector<std::uint8_t> pixels);

  [[nodiscard]] bool empty() const { return pixels_ == nullptr; }
  [[nodiscard]] IVec2 size() const { return size_; }

private:
  friend class Painter;

  std::shared_ptr<const std::vector<std::uint8_t>> pixels_;
  IVec2 size_;
  std::uint64_t key_ = 0;
};

/// Draws in the units of `Widget::area`, later over earlier, and cut to the clip.
class Painter {
public:
  Painter(Ui& ui, Canvas canvas, int layer);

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

  /// Runs `draw` with the clip narrowed to `area`.
  template <class Draw>
  void clipped(Rect area, const Draw& draw) {
    const Rect before = clip_;
    set_clip(overlap(before, area));
    draw();
    set_clip(before);
  }
  [[nodiscard]] Rect clip() const { return clip_; }

  /// A named colour of the theme.
  [[nodiscard]] Color color(std::string_view name) const;
  [[nodiscard]] Ui& ui() const { return ui_; }
  /// For whatever else a canvas can draw. Draw on `layer()`, to stay in order.
  [[nodiscard]] Canvas& canvas() { return canvas_; }
  [[nodiscard]] int layer() const { return layer_; }

  float opacity = 1;  ///< Multiplies every colour's alpha.

private:
  [[nodiscard]] static Rect overlap(Rect a, Rect b);
  void set_clip(Rect area);

  Ui& ui_;
  Canvas canvas_;
  int layer_;
  Rect clip_;
};

}  // namespace tw::ui
