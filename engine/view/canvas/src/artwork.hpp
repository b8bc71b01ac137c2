#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include <tickwork/canvas/picture.hpp>
#include <tickwork/canvas/sprite_writer.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/text/font.hpp>
#include <tickwork/text/fonts.hpp>

namespace tw {

struct GlyphArt {
  AtlasRegion region;  ///< Of no width for a space.
  Vec2 offset;
};

/// A glyph can start this many ways within a pixel.
inline constexpr int glyph_phases = 4;

struct GlyphLook {
  std::uint32_t glyph = 0;
  float pixels_per_em = 0;
  int outline_radius = 0;  ///< In texels. It makes the glyph that much bolder all round.
  int phase = 0;
};

/// A smooth image that is drawn smaller than this is drawn from a reduced copy.
inline constexpr float least_pixels_per_texel = 0.6F;

/// Puts the project's images, and the glyphs of its fonts, into the atlas as they are first drawn.
class Artwork {
public:
  explicit Artwork(const Content& content);

  /// Starts afresh if glyphs have piled up. It is the only call that invalidates earlier results.
  void begin_frame();

  [[nodiscard]] const FrameArt& frame(Name sheet, int index) {
    RecentSheet& recent = recent_[sheet.id() % recent_.size()];
    if (recent.id != sheet.id() || static_cast<std::size_t>(index) >= recent.frames.size())
        [[unlikely]] {
      recent = {sheet.id(), load_frames(sheet, index)};
    }
    return recent.frames[static_cast<std::size_t>(index)];
  }
  [[nodiscard]] const SheetAsset& sheet(Name name) const;
  [[nodiscard]] AtlasRegion image(Name name);
  [[nodiscard]] std::uint16_t image_flags() const { return image_flags_; }
  /// Points a smooth quad that is drawn small at a reduced copy of its source. Each frame and tile
  /// has mips of its own, so that none takes colour from its neighbours.
  void use_mip(Quad& quad, float pixels_per_unit);
  /// The picture must have pixels.
  [[nodiscard]] AtlasRegion picture(const Picture& picture);
  [[nodiscard]] Fonts& fonts() { return fonts_; }
  [[nodiscard]] const GlyphArt& glyph(const Font& font, const GlyphLook& look);

  [[nodiscard]] const RecentSheets& recent_sheets() const { return recent_; }
  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] const Atlas& atlas() const { return atlas_; }

private:
  std::span<const FrameArt> load_frames(Name sheet_name, int wanted_index);
  AtlasRegion add_mip(AtlasRegion source, int level);

  const Content& content_;
  std::uint16_t image_flags_;
  Atlas atlas_;
  RecentSheets recent_{};
  std::unordered_map<std::uint64_t, std::pair<Name, AtlasRegion>> images_;
  std::unordered_map<std::uint64_t, AtlasRegion> mips_;
  std::unordered_map<std::uint64_t, std::vector<FrameArt>> sheets_;
  std::unordered_map<std::uint64_t, AtlasRegion> pictures_;
  Fonts fonts_;
  std::unordered_map<std::uint64_t, GlyphArt> glyphs_;
  std::size_t passing_texels_ = 0;  ///< Of glyphs and pictures, which may never be drawn again.
};

}  // namespace tw
