#include "text_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace tw {
namespace {

/// Takes one letter from the front of `text`.
char32_t take_letter(std::string_view& text) {
  constexpr char32_t replacement = 0xfffd;
  constexpr std::array<char32_t, 5> least_for_length{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  const std::string_view rest = text.substr(1);
  text = rest;
  if (length == 0) return lead;
  if (length == 1 || length > 4 || rest.size() < length - 1) return replacement;
  char32_t letter = lead & (0x7fU >> length);
  for (const char each : rest.substr(0, length - 1)) {
    const auto byte = static_cast<std::uint8_t>(each);
    if ((byte & 0xc0U) != 0x80U) return replacement;
    letter = (letter << 6U) | (byte & 0x3fU);
  }
  const bool surrogate = letter >= 0xd800 && letter < 0xe000;
  if (letter < least_for_length[length] || letter > 0x10ffff || surrogate) return replacement;
  text.remove_prefix(length - 1);
  return letter;
}

/// How many of `letters` go on the next line.
std::size_t line_length(const Font& font, std::u32string_view letters, float wrap_ems) {
  if (wrap_ems <= 0) return letters.size();
  float pen = 0;
  std::size_t last_space = 0;
  for (std::size_t index = 0; index < letters.size(); ++index) {
    if (letters[index] == U' ') last_space = index;
    if (index > 0) pen += font.advance(letters[index - 1], letters[index]);
    if (index > 0 && pen + font.advance(letters[index], 0) > wrap_ems) {
      return last_space > 0 ? last_space : index;
    }
  }
  return letters.size();
}

TextLayout::Line place_line(const Font& font, std::u32string_view letters) {
  TextLayout::Line line;
  line.letters.reserve(letters.size());
  for (std::size_t index = 0; index < letters.size(); ++index) {
    line.letters.push_back({letters[index], line.width});
    line.width += font.advance(letters[index], index + 1 < letters.size() ? letters[index + 1] : 0);
  }
  return line;
}

}  // namespace

std::u32string decode_utf8(std::string_view text) {
  std::u32string letters;
  while (!text.empty()) letters.push_back(take_letter(text));
  return letters;
}

TextLayout lay_out_text(const Font& font, std::string_view text, float wrap_ems) {
  std::u32string letters = decode_utf8(text);
  std::erase_if(letters, [](char32_t letter) { return letter == U'\r' || letter == U'\ufeff'; });
  std::ranges::replace(letters, U'\t', U' ');

  TextLayout layout;
  for (std::size_t start = 0; start <= letters.size();) {
    const std::size_t end = std::min(letters.find(U'\n', start), letters.size());
    auto paragraph = std::u32string_view(letters).substr(start, end - start);
    do {
      const std::size_t count = line_length(font, paragraph, wrap_ems);
      layout.lines.push_back(place_line(font, paragraph.substr(0, count)));
      layout.size.x = std::max(layout.size.x, layout.lines.back().width);
      paragraph.remove_prefix(std::min(paragraph.find_first_not_of(U' ', count), paragraph.size()));
    } while (!paragraph.empty());
    start = end + 1;
  }
  layout.size.y = static_cast<float>(layout.lines.size()) * TextLayout::line_height;
  return layout;
}

}  // namespace tw
