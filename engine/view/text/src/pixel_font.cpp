#include "pixel_font.hpp"

#include <algorithm>

#include "letters.hpp"
#include "pixel_glyphs.hpp"

namespace tw {
namespace {

constexpr int pixels_per_pixel_em = 8;
constexpr int accent_rows = 3;  // Two, and a gap.
constexpr int capital_rows = 7;
constexpr int descender_rows = 2;
constexpr std::string_view missing_box = "##### #...# #...# #...# #...# #...# #####";

static_assert(std::ranges::is_sorted(pixel_glyphs, {}, &PixelGlyph::letter));

struct PixelShape {
  std::string_view rows = missing_box;
  const PixelAccent* accent = nullptr;
};

PixelShape shape_of(char32_t letter) {
  if (is_invisible(letter)) return {.rows = {}};
  if (letter == U'\u00a0') letter = U' ';
  PixelShape shape;
  if (letter >= U'À') {
    for (const PixelAccent& accent : pixel_accents) {
      const std::size_t index = accent.letters.find(letter);
      if (index == std::u32string_view::npos) continue;
      letter = accent.plain_letters[index];
      shape.accent = &accent;
      break;
    }
  }
  if (const std::size_t twin = cyrillic_twins.find(letter); twin != std::u32string_view::npos) {
    letter = latin_twins[twin];
  }
  const auto* found = std::ranges::lower_bound(pixel_glyphs, letter, {}, &PixelGlyph::letter);
  if (found != pixel_glyphs.end() && found->letter == letter) shape.rows = found->rows;
  return shape;
}

int row_width(std::string_view rows) {
  return static_cast<int>(std::min(rows.find(' '), rows.size()));
}

void stamp(GlyphBitmap& bitmap, std::string_view rows, IVec2 corner) {
  IVec2 pen = corner;
  for (const char mark : rows) {
    if (mark == '#' && pen.x < bitmap.size.x) {
      bitmap.coverage[(pen.y * bitmap.size.x) + pen.x] = UINT8_MAX;
    }
    pen = mark == ' ' ? IVec2{corner.x, pen.y + 1} : IVec2{pen.x + 1, pen.y};
  }
}

class PixelFont final : public Font {
public:
  [[nodiscard]] bool is_pixel_font() const override { return true; }

  [[nodiscard]] bool has(char32_t letter) const override {
    return shape_of(letter).rows != missing_box;
  }

  [[nodiscard]] std::vector<ShapedGlyph> shape(std::u32string_view letters,
                                               bool right_to_left) const override {
    std::vector<ShapedGlyph> glyphs;
    for (std::uint32_t index = 0; index < letters.size(); ++index) {
      const auto both = index > 0 ? composed(glyphs.back().glyph, letters[index]) : std::nullopt;
      const bool joins = both && has(*both);
      if (!joins) glyphs.push_back({.cluster = index});
      glyphs.back().glyph = joins ? *both : letters[index];
      const int width = row_width(shape_of(glyphs.back().glyph).rows);
      glyphs.back().advance = width > 0 ? static_cast<float>(width + 1) / pixels_per_pixel_em : 0;
    }
    if (right_to_left) std::ranges::reverse(glyphs);
    return glyphs;
  }

  [[nodiscard]] float trailing_gap() const override { return 1.0F / pixels_per_pixel_em; }
  [[nodiscard]] float raster_size(float /*wanted*/) const override { return pixels_per_pixel_em; }

  [[nodiscard]] GlyphBitmap rasterise(std::uint32_t glyph, float /*pixels_per_em*/,
                                      float /*shift*/) const override {
    const PixelShape form = shape_of(glyph);
    const std::size_t first_ink = form.rows.find('#');
    if (first_ink == std::string_view::npos) return {};
    const int width = row_width(form.rows);
    GlyphBitmap bitmap{.size = {width, accent_rows + capital_rows + descender_rows},
                       .offset = {0, -(accent_rows + capital_rows)}};
    bitmap.coverage.resize(static_cast<std::size_t>(bitmap.size.x) * bitmap.size.y);
    stamp(bitmap, form.rows, {0, accent_rows});
    if (form.accent != nullptr) {
      const int top_row = static_cast<int>(first_ink) / (width + 1);
      stamp(bitmap, form.accent->rows,
            {std::max(width - row_width(form.accent->rows) + 1, 0) / 2,
             form.accent->below ? accent_rows + capital_rows : top_row});
    }
    return bitmap;
  }
};

}  // namespace

std::shared_ptr<const Font> pixel_font() {
  static const auto font = std::make_shared<const PixelFont>();
  return font;
}

}  // namespace tw
