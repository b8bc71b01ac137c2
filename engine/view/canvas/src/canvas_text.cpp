#include <algorithm>
#include <cmath>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/quads.hpp>

#include "artwork.hpp"

namespace tw {
namespace {

/// 0, a half or 1: both kinds of alignment are in that order.
template <class Alignment>
float share_before(Alignment alignment) {
  return static_cast<float>(alignment) / 2;
}

TextFormat format_of(const TextStyle& style) {
  return {
      .font = style.font, .size = style.size, .wrap_width = style.wrap_width, .align = style.align};
}

enum class TextCoat : std::uint8_t { shadow, outline, face };

/// How the glyphs of one font are drawn at one size.
struct GlyphScale {
  GlyphScale(const Font& typeface, float size, const Placement& placement) : font(&typeface) {
    const float scale = length(placement.x_axis);
    pixels_per_em = font->raster_size(size * scale);
    exact = !font->is_pixel_font() && placement.x_axis.y == 0 && size * scale >= 1 &&
            size * scale <= small_text_pixels;
    texel = exact ? 1 / scale : size / pixels_per_em;
    stroke_texels = std::max(to_int(pixels_per_em / 14), 1);
    flags = Quad::textured | Quad::snap | (font->is_pixel_font() ? 0 : Quad::smooth);
  }

  const Font* font;
  float pixels_per_em;
  bool exact;  ///< Each texel is one pixel of the output.
  float texel;
  int stroke_texels;
  unsigned flags;
};

/// Moves the pen left to a whole pixel, and gives the part of one by which it moved.
int take_phase(Vec2& pen, const Placement& placement) {
  const float pixel = placement.origin.x + (pen.x * placement.x_axis.x);
  const float whole = std::floor(pixel + (0.5F / glyph_phases));
  pen.x -= (pixel - whole) / placement.x_axis.x;
  return std::clamp(round_to_int((pixel - whole) * glyph_phases), 0, glyph_phases - 1);
}

void paint_coat(DrawList& list, Artwork& artwork, const TextLayout& layout, Vec2 corner,
                const TextStyle& style, TextCoat coat) {
  const Color under = coat == TextCoat::shadow ? style.shadow : style.outline;
  const Color color = coat == TextCoat::face ? style.color : under * Color{1, 1, 1, style.color.a};
  if (!(color.a > 0)) return;
  const bool bold = coat != TextCoat::face && style.outline.a > 0;
  const Rect reach = list.placement.visible_area.grown(4 * layout.font_size());
  std::optional<GlyphScale> scale;
  for (const PlacedGlyph& each : layout.glyphs()) {
    Vec2 pen = corner + each.pen;
    if (!reach.contains(pen)) continue;
    if (!scale || scale->font != each.font) {
      scale.emplace(*each.font, layout.font_size(), list.placement);
    }
    if (coat == TextCoat::shadow) {
      pen += to_vec2({scale->stroke_texels, scale->stroke_texels}) * scale->texel;
    }
    const int phase = scale->exact ? take_phase(pen, list.placement) : 0;
    const GlyphArt& art = artwork.glyph(
        *each.font, {each.glyph, scale->pixels_per_em, bold ? scale->stroke_texels : 0, phase});
    if (art.region.width == 0) continue;
    const Vec2 at = pen + (art.offset * scale->texel);
    const Vec2 size = to_vec2({art.region.width, art.region.height}) * scale->texel;
    Quad quad = upright_quad({at.x, at.y, size.x, size.y}, color, scale->flags);
    quad.source = art.region;
    add_if_seen(list, style.layer, quad);
  }
}

}  // namespace

Fonts& Canvas::fonts() const { return artwork_->fonts(); }

void Canvas::shaped_text(const TextLayout& layout, Vec2 corner, const TextStyle& style) {
  if (!(layout.font_size() > 0)) return;
  for (const TextCoat coat : {TextCoat::shadow, TextCoat::outline, TextCoat::face}) {
    paint_coat(*list_, *artwork_, layout, corner, style, coat);
  }
}

Rect Canvas::text(std::string_view text, Vec2 position, const TextStyle& style) {
  const TextLayout layout = fonts().lay_out(text, format_of(style));
  const Vec2 size = layout.size();
  const Vec2 corner =
      position - (size * Vec2{share_before(style.align), share_before(style.vertical)});
  shaped_text(layout, corner, style);
  return {corner.x, corner.y, size.x, size.y};
}

Rect Canvas::text(TextPieces pieces, Vec2 position, const TextStyle& style) {
  return text(concat(pieces), position, style);
}

Vec2 Canvas::measure(std::string_view text, const TextStyle& style) const {
  return fonts().lay_out(text, format_of(style)).size();
}

}  // namespace tw
