#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tw {

enum class Direction : std::uint8_t { neutral, left_to_right, right_to_left, number };

[[nodiscard]] Direction direction_of(char32_t letter);
/// 0 for what every script uses, such as digits and spaces.
[[nodiscard]] std::uint32_t script_of(char32_t letter);
/// Joiners, variation selectors and the like, which need no glyph.
[[nodiscard]] bool is_invisible(char32_t letter);
/// Of a script that is written without spaces, and may break anywhere.
[[nodiscard]] bool is_ideograph(char32_t letter);
/// The one letter that stands for a letter and an accent.
[[nodiscard]] std::optional<char32_t> composed(char32_t letter, char32_t accent);

}  // namespace tw
