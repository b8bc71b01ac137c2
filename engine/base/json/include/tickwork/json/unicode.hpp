#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tw {

/// The length in bytes of the character that `text` starts with, or 0 if it is not valid UTF-8.
[[nodiscard]] std::size_t utf8_character_size(std::string_view text);

[[nodiscard]] bool starts_with_utf16_mark(std::string_view bytes);

/// Drops the mark. Half a character becomes bytes that are not valid UTF-8.
[[nodiscard]] std::string utf16_to_utf8(std::string_view bytes);

}  // namespace tw
