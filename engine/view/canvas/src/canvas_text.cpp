#include <algorithm>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/quads.hpp>

#include "artwork.hpp"
#include "text_layout.hpp"

namespace tw {
namespace {

/// 0, a half or 1: both kinds of alignment are in that order.
template <class Alignment>
float share_before(Alignment alignment) {
  return static_cast<float>(alignment) / 2;
}

float wrap_ems(const TextStyle& style) {
  return style.size > 0 ? style.wrap_width / style.size : 0;
}

/// Draws laid-out text, once for each of its shadow, outline and face.
struct TextPainter {
  DrawList& list;
  Artwork& artwork;
  const Font& font;
  const TextLayout& layout;
  const TextStyle& style;
  int pixels_per_em;

  void paint(Vec2 corner, Color color, int outline_radius) const {
    if (!(color.a > 0)) return;
    const float texel = style.size / static_cast<float>(pixels_per_em);
    const unsigned flags = Quad::textured | Quad::snap | (font.is_pixel_font() ? 0 : Quad::smooth);
    float baseline = TextLayout::baseline;
    for (const TextLayout::Line& line : layout.lines) {
      const float indent = (layout.size.x - line.width) * share_before(style.align);
      for (const TextLayout::Letter& letter : line.letters) {
        const GlyphArt& glyph = artwork.glyph(font, letter.code, pixels_per_em, outline_radius);
        if (glyph.region.width == 0) continue;
        const Vec2 at =
            corner + (Vec2{indent + letter.x, baseline} * style.size) + (glyph.offset * texel);
        const Vec2 size = to_vec2({glyph.region.width, glyph.region.height}) * texel;
        Quad quad = upright_quad({at.x, at.y, size.x, size.y}, color, flags);
        quad.source = glyph.region;
        add_if_seen(list, style.layer, quad);
      }
      baseline += TextLayout::line_height;
    }
  }
};

}  // namespace

Rect Canvas::text(std::string_view text, Vec2 position, const TextStyle& style) {
  const Font& font = artwork_->font(style.font);
  const TextLayout layout = lay_out_text(font, text, wrap_ems(style));
  const Vec2 size = layout.size * style.size;
  const Vec2 corner =
      position - (size * Vec2{share_before(style.align), share_before(style.vertical)});
  const Rect area{corner.x, corner.y, size.x, size.y};
  if (!(style.size > 0) || !area.grown(style.size).overlaps(visible_area())) return area;

  const int pixels_per_em = font.raster_size(style.size * pixels_per_unit(*list_));
  const int stroke_texels = std::max(pixels_per_em / 14, 1);
  const int outline_radius = style.outline.a > 0 ? stroke_texels : 0;
  const float drop =
      style.size * static_cast<float>(stroke_texels) / static_cast<float>(pixels_per_em);
  const Color fade{1, 1, 1, style.color.a};
  const TextPainter painter{*list_, *artwork_, font, layout, style, pixels_per_em};
  painter.paint(corner + Vec2{drop, drop}, style.shadow * fade, outline_radius);
  painter.paint(corner, style.outline * fade, outline_radius);
  painter.paint(corner, style.color, 0);
  return area;
}

Rect Canvas::text(TextPieces pieces, Vec2 position, const TextStyle& style) {
  return text(concat(pieces), position, style);
}

Vec2 Canvas::measure(std::string_view text, const TextStyle& style) const {
  return lay_out_text(artwork_->font(style.font), text, wrap_ems(style)).size * style.size;
}

}  // namespace tw
