#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/core/text.hpp>

#include "font.hpp"
#include "font_damage.hpp"

namespace tw {
namespace {

/// A pixel font's outlines are all upright lines on one coarse grid. Gives the number of its cells
/// to the em, or 0 for any other font.
int find_pixel_grid(const stbtt_fontinfo& info) {
  const int units_per_em = round_to_int(1 / stbtt_ScaleForMappingEmToPixels(&info, 1));
  int cell_units = units_per_em;
  bool upright = true;
  for (const char letter : std::string_view("AOSaegs058")) {
    stbtt_vertex* points = nullptr;
    const int count = stbtt_GetCodepointShape(&info, letter, &points);
    for (int index = 1; index < count; ++index) {
      const stbtt_vertex& from = points[index - 1];
      const stbtt_vertex& to = points[index];
      upright = upright && (to.type == STBTT_vmove ||
                            (to.type == STBTT_vline && (from.x == to.x || from.y == to.y)));
      cell_units = std::gcd(cell_units, std::gcd(int{to.x}, int{to.y}));
    }
    stbtt_FreeShape(&info, points);
  }
  const int cells = cell_units > 0 ? units_per_em / cell_units : 0;
  return upright && cells >= 4 && cells <= 64 ? cells : 0;
}

class OutlineFont final : public Font {
public:
  explicit OutlineFont(const stbtt_fontinfo& info)
      : info_(info),
        em_per_unit_(stbtt_ScaleForMappingEmToPixels(&info_, 1)),
        pixel_grid_(find_pixel_grid(info)) {}

  [[nodiscard]] bool is_pixel_font() const override { return pixel_grid_ != 0; }

  [[nodiscard]] float advance(char32_t letter, char32_t next) const override {
    const int glyph = glyph_of(letter);
    int units = 0;
    stbtt_GetGlyphHMetrics(&info_, glyph, &units, nullptr);
    if (next != 0) units += stbtt_GetGlyphKernAdvance(&info_, glyph, glyph_of(next));
    return static_cast<float>(units) * em_per_unit_;
  }

  [[nodiscard]] int raster_size(float wanted) const override {
    if (is_pixel_font()) return pixel_grid_;
    // Exact while that shows, then in steps, so that text that swells does not fill the atlas.
    const auto size = static_cast<unsigned>(std::clamp(round_to_int(wanted), 1, 256));
    const unsigned step = std::max(std::bit_floor(size) / 16, 1U);
    return static_cast<int>((size + step - 1) / step * step);
  }

  [[nodiscard]] GlyphBitmap rasterise(char32_t letter, int pixels_per_em) const override {
    const int glyph = glyph_of(letter);
    const float scale = em_per_unit_ * static_cast<float>(pixels_per_em);
    IVec2 first;
    IVec2 last;
    stbtt_GetGlyphBitmapBox(&info_, glyph, scale, scale, &first.x, &first.y, &last.x, &last.y);
    const IVec2 size = last - first;
    constexpr int largest_ems = 8;
    if (std::min(size.x, size.y) <= 0 || std::max(size.x, size.y) > largest_ems * pixels_per_em) {
      return {};
    }
    GlyphBitmap bitmap{.size = size, .offset = first};
    bitmap.coverage.resize(static_cast<std::size_t>(size.x) * size.y);
    stbtt_MakeGlyphBitmap(&info_, bitmap.coverage.data(), size.x, size.y, size.x, scale, scale,
                          glyph);
    return bitmap;
  }

private:
  [[nodiscard]] int glyph_of(char32_t letter) const {
    return stbtt_FindGlyphIndex(&info_, static_cast<int>(letter));
  }

  stbtt_fontinfo info_;
  float em_per_unit_;
  int pixel_grid_;
};

}  // namespace

Result<std::unique_ptr<Font>> open_outline_font(const FontAsset& asset) {
  std::optional<std::string> damage = find_font_damage(asset.bytes);
  stbtt_fontinfo info{};
  const auto* bytes = reinterpret_cast<const unsigned char*>(asset.bytes.data());
  if (!damage && stbtt_InitFont(&info, bytes, 0) == 0) {
    damage = "it lacks outlines, metrics or a Unicode character map";
  }
  if (!damage) return std::make_unique<OutlineFont>(info);
  return failure({.code = "font.unreadable",
                  .message = concat({"the font '", asset.name, "' cannot be read: ", *damage}),
                  .remedy = "Replace the file with a whole .ttf or .otf font.",
                  .asset = std::string(asset.name.text())});
}

Diagnostics check_fonts(const Content& content) {
  Diagnostics problems;
  for (const FontAsset& asset : content.fonts()) {
    if (const auto font = open_outline_font(asset); !font) problems.push_back(font.error());
  }
  return problems;
}

}  // namespace tw
