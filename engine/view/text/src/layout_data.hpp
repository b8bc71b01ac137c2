#pragma once

#include <tickwork/text/font.hpp>
#include <tickwork/text/text_layout.hpp>

namespace tw {

/// Where one grapheme is.
struct TextCell {
  std::size_t begin = 0;
  std::size_t end = 0;
  float left = 0;
  float right = 0;
  bool right_to_left = false;

  [[nodiscard]] float leading_edge() const { return right_to_left ? right : left; }
  [[nodiscard]] float trailing_edge() const { return right_to_left ? left : right; }
};

struct TextLayout::Data {
  Vec2 size;
  float font_size = 0;
  bool is_cut = false;
  std::vector<TextLine> lines;
  std::vector<PlacedGlyph> glyphs;
  std::vector<TextCell> cells;                     ///< In the order of the text.
  std::vector<std::shared_ptr<const Font>> fonts;  ///< Keeps those of the glyphs alive.
};

}  // namespace tw
