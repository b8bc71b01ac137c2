#include <algorithm>

#include "font.hpp"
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

  [[nodiscard]] float advance(char32_t letter, char32_t next) const override {
    const int gap = next != 0 ? 1 : 0;
    return static_cast<float>(row_width(shape_of(letter).rows) + gap) / pixels_per_pixel_em;
  }

  [[nodiscard]] int raster_size(float /*wanted*/) const override { return pixels_per_pixel_em; }

  [[nodiscard]] GlyphBitmap rasterise(char32_t letter, int /*pixels_per_em*/) const override {
    const PixelShape shape = shape_of(letter);
    const std::size_t first_ink = shape.rows.find('#');
    if (first_ink == std::string_view::npos) return {};
    const int width = row_width(shape.rows);
    GlyphBitmap bitmap{.size = {width, accent_rows + capital_rows + descender_rows},
                       .offset = {0, -(accent_rows + capital_rows)}};
    bitmap.coverage.resize(static_cast<std::size_t>(bitmap.size.x) * bitmap.size.y);
    stamp(bitmap, shape.rows, {0, accent_rows});
    if (shape.accent != nullptr) {
      const int top_row = static_cast<int>(first_ink) / (width + 1);
      stamp(bitmap, shape.accent->rows,
            {std::max(width - row_width(shape.accent->rows) + 1, 0) / 2,
             shape.accent->below ? accent_rows + capital_rows : top_row});
    }
    return bitmap;
  }
};

}  // namespace

std::unique_ptr<Font> make_pixel_font() { return std::make_unique<PixelFont>(); }

}  // namespace tw
