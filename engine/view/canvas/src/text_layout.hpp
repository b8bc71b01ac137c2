#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "font.hpp"

namespace tw {

/// Each byte that is not part of well-formed UTF-8 becomes U+FFFD.
[[nodiscard]] std::u32string decode_utf8(std::string_view text);

/// Lengths are in ems.
struct TextLayout {
  static constexpr float line_height = 1.25F;
  static constexpr float baseline = 1;

  struct Letter {
    char32_t code = 0;
    float x = 0;
  };
  struct Line {
    std::vector<Letter> letters;
    float width = 0;
  };

  std::vector<Line> lines;
  Vec2 size;
};

/// `wrap_ems` is 0 for no limit. A word longer than the limit is cut.
[[nodiscard]] TextLayout lay_out_text(const Font& font, std::string_view text, float wrap_ems);

}  // namespace tw
