#include "text_rules.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/host/host.hpp>

namespace tw::cook {
namespace {

bool is_ascii(char letter) { return static_cast<std::uint8_t>(letter) < 0x80; }
bool continues_character(char byte) { return (static_cast<std::uint8_t>(byte) & 0xc0U) == 0x80U; }

char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Takes a character of several bytes off `text`. Nothing, and one byte, if it is not UTF-8.
std::optional<char32_t> take_character(std::string_view& text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  const std::size_t length = lead >= 0xf0 ? 4 : (lead >= 0xe0 ? 3 : 2);
  const std::string_view tail = text.substr(1, length - 1);
  if (lead < 0xc2 || lead > 0xf4 || tail.size() != length - 1 ||
      !std::ranges::all_of(tail, continues_character)) {
    text.remove_prefix(1);
    return std::nullopt;
  }
  char32_t code = lead & (0x7fU >> length);
  for (const char byte : tail) code = (code << 6U) | (static_cast<std::uint8_t>(byte) & 0x3fU);
  text.remove_prefix(length);
  return code;
}

bool is_device_name(std::string_view part) {
  std::string_view stem = part.substr(0, part.find('.'));
  while (stem.ends_with(' ')) stem.remove_suffix(1);
  if (stem.size() != 3 && stem.size() != 4) return false;
  const std::string name = fold_case(stem);
  const bool is_port = (name.starts_with("com") || name.starts_with("lpt")) && name.size() == 4 &&
                       name[3] >= '1' && name[3] <= '9';
  return is_port || name == "con" || name == "prn" || name == "aux" || name == "nul";
}

std::string objection_to_part(std::string_view part) {
  if (is_device_name(part)) return concat({"'", part, "' is the name of a device"});
  if (part.ends_with('.') || part.ends_with(' ')) return "a name ends in a dot or a space";
  while (!part.empty()) {
    const char letter = part.front();
    if (!is_ascii(letter)) {
      if (!take_character(part)) return "it is not UTF-8";
      continue;
    }
    if (letter < ' ') return "it holds a control character";
    for (const char barred : std::string_view("<>:\"\\|?*")) {
      if (letter == barred) return concat({"it holds '", letter, "'"});
    }
    part.remove_prefix(1);
  }
  return {};
}

/// Takes one item off `pattern`, and moves on the ends in `path` that a match so far can have.
void advance_ends(std::string_view& pattern, std::string_view path, std::vector<char>& ends) {
  const bool crosses = pattern.starts_with("**");
  const bool whole_folders = pattern.starts_with("**/");
  const char item = pattern.front();
  pattern.remove_prefix(whole_folders ? 3 : (crosses ? 2 : 1));
  if (item == '*') {
    bool is_open = false;
    for (std::size_t end = 0; end <= path.size(); ++end) {
      const bool after_slash = end != 0 && path[end - 1] == '/';
      if (after_slash && !crosses) is_open = false;
      if (is_open && (after_slash || !whole_folders)) ends[end] = 1;
      is_open = is_open || ends[end] != 0;
    }
    return;
  }
  for (std::size_t start = path.size() + 1; start-- != 0;) {
    if (std::exchange(ends[start], 0) == 0 || start == path.size()) continue;
    if (item == '?' ? path[start] == '/' : path[start] != item) continue;
    std::size_t end = start + 1;
    while (item == '?' && end < path.size() && continues_character(path[end])) ++end;
    ends[end] = 1;
  }
}

}  // namespace

bool has_wildcards(std::string_view pattern) {
  return pattern.find_first_of("*?") != std::string_view::npos;
}

bool matches_pattern(std::string_view pattern, std::string_view path) {
  const std::string_view fixed = pattern.substr(0, pattern.find_first_of("*?"));
  if (!path.starts_with(fixed)) return false;
  pattern.remove_prefix(fixed.size());
  path.remove_prefix(fixed.size());
  if (pattern == "**") return true;
  std::vector<char> ends(path.size() + 1);
  ends[0] = 1;
  while (!pattern.empty()) advance_ends(pattern, path, ends);
  for (std::size_t end = 0; end != path.size(); ++end) {
    if (ends[end] != 0 && path[end] == '/') return true;
  }
  return ends.back() != 0;
}

std::string fold_case(std::string_view text) {
  std::string folded;
  folded.reserve(text.size());
  while (!text.empty()) {
    const char lead = text.front();
    if (is_ascii(lead)) {
      folded += ascii_lower(lead);
      text.remove_prefix(1);
    } else if (const std::optional<char32_t> code = take_character(text)) {
      put_varint(folded, host::lower_case(*code) + (1U << 21U));
    } else {
      folded += lead;
    }
  }
  return folded;
}

bool is_stray_at_top(std::string_view extension) {
  const std::string folded = fold_case(extension);
  return folded == ".png" || folded == ".json";
}

std::string windows_objection(std::string_view path) {
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find('/'));
    if (std::string objection = objection_to_part(part); !objection.empty()) return objection;
    path.remove_prefix(std::min(path.size(), part.size() + 1));
  }
  return {};
}

std::optional<std::uint64_t> parse_hex(std::string_view digits) {
  std::uint64_t value = 0;
  const char* const end = digits.data() + digits.size();
  if (digits.size() != 16 || std::from_chars(&digits.front(), end, value, 16).ptr != end) {
    return std::nullopt;
  }
  return value;
}

void append_hex(std::string& out, std::uint64_t value) {
  std::array<char, 16> digits{};
  for (std::size_t place = digits.size(); place-- != 0; value >>= 4U) {
    digits[place] = "0123456789abcdef"[value & 15U];
  }
  out.append(digits.data(), digits.size());
}

std::string_view extension_of(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  if (dot == std::string_view::npos || path.find('/', dot) != std::string_view::npos) return {};
  return path.substr(dot);
}

}  // namespace tw::cook
