#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/math/vec.hpp>

namespace tw {

/// Up to this many pixels to the em, text is rasterised at its exact size and place.
inline constexpr float small_text_pixels = 24;

struct GlyphBitmap {
  IVec2 size;
  IVec2 offset;  ///< Of its top left corner from the pen, which is on the baseline.
  std::vector<std::uint8_t> coverage;
};

/// Lengths are in ems.
struct ShapedGlyph {
  std::uint32_t glyph = 0;
  std::uint32_t cluster = 0;  ///< The index of the first letter that it stands for.
  float advance = 0;
  Vec2 offset;
};

/// One typeface.
class Font {
public:
  Font();
  virtual ~Font() = default;
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;

  /// No two fonts of a run share one.
  [[nodiscard]] std::uint64_t id() const { return id_; }
  /// Its texels are meant to be seen, as squares.
  [[nodiscard]] virtual bool is_pixel_font() const = 0;
  [[nodiscard]] virtual bool has(char32_t letter) const = 0;
  /// The glyphs for letters of one script, from left to right. A letter that the font lacks gives
  /// its "missing" box.
  [[nodiscard]] virtual std::vector<ShapedGlyph> shape(std::u32string_view letters,
                                                       bool right_to_left) const = 0;
  /// How much of an advance is a gap that the last glyph of a line does without.
  [[nodiscard]] virtual float trailing_gap() const { return 0; }
  /// The size to rasterise for text that will be shown at `wanted` pixels to the em.
  [[nodiscard]] virtual float raster_size(float wanted) const = 0;
  /// `shift` moves it right by that part of a pixel.
  [[nodiscard]] virtual GlyphBitmap rasterise(std::uint32_t glyph, float pixels_per_em,
                                              float shift) const = 0;

private:
  std::uint64_t id_;
};

/// Reads a TrueType or OpenType file, or the first font of a collection. The font keeps `owner`,
/// which must keep `bytes` alive unless they are static. Fails with "font.unreadable".
[[nodiscard]] Result<std::shared_ptr<const Font>> open_font(std::string_view name,
                                                            std::span<const std::byte> bytes,
                                                            std::shared_ptr<const void> owner = {});

}  // namespace tw
