#pragma once

#include <cstdint>

#include <tickwork/hash/name.hpp>

namespace tw {

enum class Align : std::uint8_t { left, center, right };

/// All that decides where the letters of a text go. Lengths are in any one unit.
struct TextFormat {
  Name font;       ///< Empty for the built-in pixel font.
  float size = 8;  ///< Of the em.
  /// Lines break between words to stay within it, and a longer word is cut. 0 for no limit.
  float wrap_width = 0;
  float cut_width = 0;        ///< A longer line ends in an ellipsis. 0 for no limit.
  Align align = Align::left;  ///< Of the shorter lines against the longest.
  float line_height = 1.25F;  ///< In ems.

  bool operator==(const TextFormat&) const = default;
};

}  // namespace tw
