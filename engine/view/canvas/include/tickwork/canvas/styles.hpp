#pragma once

#include <cstdint>

#include <tickwork/hash/name.hpp>
#include <tickwork/math/color.hpp>
#include <tickwork/math/vec.hpp>
#include <tickwork/text/text_format.hpp>

// Higher layers are drawn over lower ones. Within a layer, later is drawn over earlier.

namespace tw {

struct SpriteStyle {
  int frame = 0;  ///< An index into the sheet's frames: see `Canvas::clip_frame`.
  int layer = 0;
  Color tint;          ///< Multiplies the image. Its alpha fades it.
  float flash = 0;     ///< From 0 to 1: how far the image is turned to `flash_color`.
  float rotation = 0;  ///< Radians, clockwise about the pivot.
  Vec2 scale{1, 1};
  bool flip_x = false;  ///< Mirrors about the pivot.
  bool flip_y = false;
  bool additive = false;  ///< Adds light, as fire does.
  /// Drawn after the rest of its layer, with those lower on the screen in front.
  bool sort_y = false;
  Color flash_color;
};

/// For a frame that fills a rectangle.
struct ImageStyle {
  int frame = 0;
  int layer = 0;
  Color tint;
  float scale = 1;  ///< Of each tile, or of a nine-slice's border.
  Vec2 scroll;      ///< Moves the tiles within their rectangle.
  bool additive = false;
};

struct ShapeStyle {
  Color color;
  int layer = 0;
  /// 0 fills the shape. Otherwise only so much inside its edge is drawn. A line is this wide, or 1.
  float thickness = 0;
  bool additive = false;
};

/// For a box with smooth, rounded corners.
struct BoxStyle {
  Color color;
  int layer = 0;
  float radius = 0;
  float thickness = 0;  ///< 0 fills the box. Otherwise only so much inside its edge is drawn.
  float blur = 0;       ///< The edge fades over this distance to each side: a shadow.
};

enum class VerticalAlign : std::uint8_t { top, middle, bottom };

struct TextStyle {
  /// A line is 1.25 times this high. The built-in font is sharpest at multiples of 8.
  float size = 8;
  Color color;
  Align align = Align::left;  ///< Which part of the text stands at its position.
  VerticalAlign vertical = VerticalAlign::top;
  int layer = 0;
  Color outline{0, 0, 0, 0};  ///< None while it is transparent, like the shadow.
  Color shadow{0, 0, 0, 0};
  float wrap_width = 0;  ///< Lines break at spaces to stay within it. 0 for no limit.
  Name font;             ///< One of the drawing's `Fonts`. Empty for the built-in pixel font.
};

}  // namespace tw
