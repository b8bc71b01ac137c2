#include <algorithm>
#include <array>
#include <bit>

#include <hb.h>

#include <tickwork/text/unicode.hpp>

#include "letters.hpp"

namespace tw {
namespace {

constexpr char32_t zero_width_joiner = 0x200d;

bool within(char32_t letter, char32_t first, char32_t last) {
  return letter >= first && letter <= last;
}

hb_unicode_general_category_t category_of(char32_t letter) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), letter);
}

bool is_mark(char32_t letter) {
  const auto category = category_of(letter);
  return category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
         category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

bool is_flag_half(char32_t letter) { return within(letter, 0x1f1e6, 0x1f1ff); }

bool is_pictograph(char32_t letter) {
  return within(letter, 0x2190, 0x2bff) || within(letter, 0x1f000, 0x1faff);
}

bool extends_grapheme(char32_t before, char32_t letter) {
  if (letter < 0x300) return false;
  const bool skin_tone = within(letter, 0x1f3fb, 0x1f3ff);
  const bool hangul_tail = within(letter, 0x1160, 0x11ff);
  const bool tag = within(letter, 0xe0020, 0xe007f);
  return is_mark(letter) || within(letter, 0x200c, zero_width_joiner) || skin_tone || hangul_tail ||
         tag || (before == zero_width_joiner && is_pictograph(letter));
}

}  // namespace

char32_t read_letter(std::string_view text, std::size_t& offset) {
  constexpr char32_t replacement = 0xfffd;
  constexpr std::array<char32_t, 5> least_for_length{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(text.at(offset++));
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return lead;
  if (length == 1 || length > 4 || text.size() - offset < length - 1) return replacement;
  char32_t letter = lead & (0x7fU >> length);
  for (const char each : text.substr(offset, length - 1)) {
    const auto byte = static_cast<std::uint8_t>(each);
    if ((byte & 0xc0U) != 0x80U) return replacement;
    letter = (letter << 6U) | (byte & 0x3fU);
  }
  const bool surrogate = within(letter, 0xd800, 0xdfff);
  if (letter < least_for_length[length] || letter > 0x10ffff || surrogate) return replacement;
  offset += length - 1;
  return letter;
}

void append_letter(std::string& text, char32_t letter) {
  if (letter < 0x80) {
    text.push_back(static_cast<char>(letter));
    return;
  }
  unsigned following = 1U + (letter >= 0x800 ? 1U : 0U) + (letter >= 0x10000 ? 1U : 0U);
  text.push_back(static_cast<char>((0xff80U >> following) | (letter >> (6 * following))));
  while (following-- > 0) {
    text.push_back(static_cast<char>(0x80U | ((letter >> (6 * following)) & 0x3fU)));
  }
}

std::size_t next_grapheme(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return text.size();
  char32_t before = read_letter(text, offset);
  if (before == U'\n') return offset;
  for (bool second = true; offset < text.size(); second = false) {
    std::size_t after = offset;
    const char32_t letter = read_letter(text, after);
    const bool flag = second && is_flag_half(before) && is_flag_half(letter);
    if (!flag && !extends_grapheme(before, letter)) break;
    before = letter;
    offset = after;
  }
  return offset;
}

std::size_t previous_grapheme(std::string_view text, std::size_t offset) {
  offset = std::min(offset, text.size());
  if (offset == 0) return 0;
  // Whether two halves of a flag pair up depends on what came before. ASCII always starts afresh.
  std::size_t start = offset - 1;
  while (start > 0 && static_cast<std::uint8_t>(text[start]) >= 0x80U) --start;
  for (std::size_t next = 0; (next = next_grapheme(text, start)) < offset;) start = next;
  return start;
}

LetterKind kind_of_letter(char32_t letter) {
  const auto category = category_of(letter);
  if (letter <= U' ' || category >= HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR) {
    return LetterKind::space;
  }
  const bool word = category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
                    category <= HB_UNICODE_GENERAL_CATEGORY_CONNECT_PUNCTUATION;
  return word ? LetterKind::word : LetterKind::punctuation;
}

std::uint32_t script_of(char32_t letter) {
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letter);
  const bool shared =
      script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
  return shared ? 0 : script;
}

Direction direction_of(char32_t letter) {
  if (category_of(letter) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) return Direction::number;
  const auto script = static_cast<hb_script_t>(script_of(letter));
  if (script == HB_SCRIPT_INVALID) return Direction::neutral;
  return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? Direction::right_to_left
                                                                        : Direction::left_to_right;
}

bool is_invisible(char32_t letter) {
  return letter == 0xad || within(letter, 0x200b, 0x200f) || within(letter, 0x202a, 0x202e) ||
         within(letter, 0x2060, 0x206f) || within(letter, 0xfe00, 0xfe0f) || letter == 0xfeff ||
         within(letter, 0xe0000, 0xe0fff);
}

bool is_ideograph(char32_t letter) {
  return within(letter, 0x3040, 0x9fff) || within(letter, 0x20000, 0x3ffff);
}

std::optional<char32_t> composed(char32_t letter, char32_t accent) {
  hb_codepoint_t both = 0;
  if (hb_unicode_compose(hb_unicode_funcs_get_default(), letter, accent, &both) == 0) return {};
  return both;
}

}  // namespace tw
