#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <tickwork/content/assets.hpp>
#include <tickwork/core/result.hpp>

namespace tw {

struct GlyphBitmap {
  IVec2 size;
  IVec2 offset;  ///< Of its top left corner from the pen, which is on the baseline.
  std::vector<std::uint8_t> coverage;
};

class Font {
public:
  virtual ~Font() = default;

  /// Its texels are meant to be seen, as squares.
  [[nodiscard]] virtual bool is_pixel_font() const = 0;
  /// How far the pen moves on, in ems. `next` is 0 at the end of a line.
  [[nodiscard]] virtual float advance(char32_t letter, char32_t next) const = 0;
  /// The size to rasterise for text that will be shown at `wanted` pixels to the em.
  [[nodiscard]] virtual int raster_size(float wanted) const = 0;
  /// A letter that the font lacks gives its "missing" box.
  [[nodiscard]] virtual GlyphBitmap rasterise(char32_t letter, int pixels_per_em) const = 0;
};

[[nodiscard]] std::unique_ptr<Font> make_pixel_font();
[[nodiscard]] Result<std::unique_ptr<Font>> open_outline_font(const FontAsset& asset);

}  // namespace tw
