#include <algorithm>

#include <tickwork/editor_widgets/text_search.hpp>

namespace tw::editor {
namespace {

/// For the letters that take two bytes in UTF-8, as their lower cases do too.
unsigned lower_letter(unsigned letter) {
  const auto within = [&](unsigned first, unsigned last) {
    return letter >= first && letter <= last;
  };
  if ((within(0xc0, 0xde) && letter != 0xd7) || within(0x391, 0x3a9) || within(0x410, 0x42f)) {
    return letter + 0x20;
  }
  if (within(0x400, 0x40f)) return letter + 0x50;
  if (within(0x139, 0x148) || within(0x179, 0x17e)) return letter + (letter & 1U);
  return within(0x100, 0x177) || within(0x48a, 0x4bf) ? letter | 1U : letter;
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (std::size_t at = 0; at < lower.size(); ++at) {
    const unsigned first = static_cast<unsigned char>(lower[at]);
    if (first >= 'A' && first <= 'Z') lower[at] = static_cast<char>(first + ('a' - 'A'));
    if ((first & 0xe0U) != 0xc0 || at + 1 == lower.size()) continue;
    const unsigned second = static_cast<unsigned char>(lower[at + 1]);
    const unsigned letter = lower_letter(((first & 0x1fU) << 6U) | (second & 0x3fU));
    lower[at] = static_cast<char>(0xc0U | (letter >> 6U));
    lower[++at] = static_cast<char>(0x80U | (letter & 0x3fU));
  }
  return lower;
}

}  // namespace

TextSearch::TextSearch(std::string_view typed) {
  while (!typed.empty()) {
    const std::string_view word = typed.substr(0, typed.find(' '));
    typed.remove_prefix(std::min(typed.size(), word.size() + 1));
    if (!word.empty()) words_.push_back(in_lower_case(word));
  }
}

bool TextSearch::matches(std::string_view text) const {
  if (words_.empty()) return true;
  const std::string lower = in_lower_case(text);
  return std::ranges::all_of(
      words_, [&](const std::string& word) { return lower.find(word) != std::string::npos; });
}

}  // namespace tw::editor
