#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include <hb.h>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <tickwork/core/text.hpp>
#include <tickwork/text/font.hpp>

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

hb_font_t* make_shaper(std::span<const std::byte> bytes) {
  hb_blob_t* blob = hb_blob_create(reinterpret_cast<const char*>(bytes.data()),
                                   static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY,
                                   nullptr, nullptr);
  hb_face_t* face = hb_face_create(blob, 0);
  hb_font_t* font = hb_font_create(face);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  return font;
}

/// Thin strokes with no hinting look faint, so partly covered pixels are made fuller.
void embolden(std::vector<std::uint8_t>& coverage) {
  for (std::uint8_t& each : coverage) {
    each = static_cast<std::uint8_t>(each + (each * (UINT8_MAX - each) * 2 / (5 * UINT8_MAX)));
  }
}

class OutlineFont final : public Font {
public:
  OutlineFont(const stbtt_fontinfo& info, std::span<const std::byte> bytes,
              std::shared_ptr<const void> owner)
      : owner_(std::move(owner)),
        shaper_(make_shaper(bytes), hb_font_destroy),
        info_(info),
        em_per_unit_(stbtt_ScaleForMappingEmToPixels(&info_, 1)),
        pixel_grid_(find_pixel_grid(info)) {}

  [[nodiscard]] bool is_pixel_font() const override { return pixel_grid_ != 0; }

  [[nodiscard]] bool has(char32_t letter) const override {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper_.get(), letter, &glyph) != 0;
  }

  [[nodiscard]] std::vector<ShapedGlyph> shape(std::u32string_view letters,
                                               bool right_to_left) const override {
    const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(),
                                                                      hb_buffer_destroy);
    hb_buffer_set_content_type(buffer.get(), HB_BUFFER_CONTENT_TYPE_UNICODE);
    for (unsigned index = 0; index < letters.size(); ++index) {
      hb_buffer_add(buffer.get(), letters[index], index);
    }
    hb_buffer_set_direction(buffer.get(), right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(shaper_.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    std::vector<ShapedGlyph> glyphs(count);
    for (unsigned index = 0; index < count; ++index) {
      const hb_glyph_position_t& place = places[index];
      glyphs[index] = {.glyph = infos[index].codepoint,
                       .cluster = infos[index].cluster,
                       .advance = static_cast<float>(place.x_advance) * em_per_unit_,
                       .offset = to_vec2({place.x_offset, -place.y_offset}) * em_per_unit_};
    }
    return glyphs;
  }

  [[nodiscard]] float raster_size(float wanted) const override {
    if (is_pixel_font()) return static_cast<float>(pixel_grid_);
    // Exact while that shows, then in steps, so that text that swells does not fill the atlas.
    if (wanted <= small_text_pixels) return std::max(std::round(wanted * 4) / 4, 1.0F);
    const auto size = static_cast<unsigned>(std::clamp(round_to_int(wanted), 1, 256));
    const unsigned step = std::max(std::bit_floor(size) / 16, 1U);
    const unsigned stepped = (size + step - 1) / step * step;
    return static_cast<float>(stepped);
  }

  [[nodiscard]] GlyphBitmap rasterise(std::uint32_t glyph, float pixels_per_em,
                                      float shift) const override {
    if (std::cmp_greater_equal(glyph, info_.numGlyphs)) return {};
    const auto index = static_cast<int>(glyph);
    const float scale = em_per_unit_ * pixels_per_em;
    IVec2 first;
    IVec2 last;
    stbtt_GetGlyphBitmapBoxSubpixel(&info_, index, scale, scale, shift, 0, &first.x, &first.y,
                                    &last.x, &last.y);
    const IVec2 size = last - first;
    constexpr float largest_ems = 8;
    if (std::min(size.x, size.y) <= 0 ||
        std::max(size.x, size.y) > to_int(largest_ems * pixels_per_em)) {
      return {};
    }
    GlyphBitmap bitmap{.size = size, .offset = first};
    bitmap.coverage.resize(static_cast<std::size_t>(size.x) * size.y);
    stbtt_MakeGlyphBitmapSubpixel(&info_, bitmap.coverage.data(), size.x, size.y, size.x, scale,
                                  scale, shift, 0, index);
    if (pixels_per_em <= small_text_pixels) embolden(bitmap.coverage);
    return bitmap;
  }

private:
  std::shared_ptr<const void> owner_;
  std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> shaper_;
  stbtt_fontinfo info_;
  float em_per_unit_;
  int pixel_grid_;
};

}  // namespace

Result<std::shared_ptr<const Font>> open_font(std::string_view name,
                                              std::span<const std::byte> bytes,
                                              std::shared_ptr<const void> owner) {
  std::optional<std::string> damage = find_font_damage(bytes);
  stbtt_fontinfo info{};
  if (!damage && stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(bytes.data()),
                                static_cast<int>(first_font_offset(bytes))) == 0) {
    damage = "it lacks outlines, metrics or a Unicode character map";
  }
  if (!damage) return std::make_shared<const OutlineFont>(info, bytes, std::move(owner));
  return failure({.code = "font.unreadable",
                  .message = concat({"the font '", name, "' cannot be read: ", *damage}),
                  .remedy = "Replace the file with a whole .ttf or .otf font.",
                  .asset = std::string(name)});
}

}  // namespace tw
