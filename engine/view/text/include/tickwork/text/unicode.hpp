#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Offsets are bytes of UTF-8. A grapheme is what a reader takes for one character: a letter with
// its accents, or an emoji of several parts.

namespace tw {

/// Reads the letter at `offset`, and moves past it. A malformed byte gives U+FFFD.
[[nodiscard]] char32_t read_letter(std::string_view text, std::size_t& offset);
void append_letter(std::string& text, char32_t letter);

/// These two stop at the ends of the text.
[[nodiscard]] std::size_t next_grapheme(std::string_view text, std::size_t offset);
[[nodiscard]] std::size_t previous_grapheme(std::string_view text, std::size_t offset);

/// Words are letters, digits and underscores, in any script.
enum class LetterKind { space, word, punctuation };
[[nodiscard]] LetterKind kind_of_letter(char32_t letter);

}  // namespace tw
