#include <algorithm>
#include <charconv>
#include <numeric>
#include <vector>

#include <tickwork/core/text.hpp>

namespace tw {
namespace {

template <class T>
std::uint8_t print(std::span<char> digits, T value) {
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  return static_cast<std::uint8_t>(end - digits.data());
}

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// Ignores case, and counts two swapped neighbours as one edit: the commonest slips.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> two_back(to.size() + 1);
  std::vector<std::size_t> one_back(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= from.size(); ++i) {
    two_back.swap(one_back);
    one_back.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t change = lower(from[i - 1]) == lower(to[j - 1]) ? 0 : 1;
      row[j] = std::min({one_back[j] + 1, row[j - 1] + 1, one_back[j - 1] + change});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], two_back[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

TextPiece::TextPiece(float value) : digit_count_(print(digits_, value)) {}
TextPiece::TextPiece(double value) : digit_count_(print(digits_, value)) {}
void TextPiece::set(std::int64_t value) { digit_count_ = print(digits_, value); }
void TextPiece::set(std::uint64_t value) { digit_count_ = print(digits_, value); }

std::string concat(TextPieces pieces) {
  std::string text;
  for (const TextPiece& piece : pieces) text += piece.view();
  return text;
}

std::string to_hex(std::uint64_t value) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text(16, '0');
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, value >>= 4U) {
    *digit = digits[value & 15U];
  }
  return text;
}

std::string_view nearest_name(std::string_view wrong,
                              std::span<const std::string_view> candidates) {
  constexpr std::size_t longest_name = 512;
  if (wrong.size() > longest_name) return {};
  std::string_view nearest;
  std::size_t least = std::max<std::size_t>(1, (wrong.size() + 1) / 3) + 1;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = edit_distance(wrong, candidate);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggest_name(std::string_view wrong, std::span<const std::string_view> candidates) {
  if (candidates.empty()) return "None is declared.";
  if (const std::string_view nearest = nearest_name(wrong, candidates); !nearest.empty()) {
    return concat({"Did you mean '", nearest, "'?"});
  }
  constexpr std::size_t most_listed = 12;
  std::string text = "Use one of: ";
  for (std::size_t i = 0; i < std::min(candidates.size(), most_listed); ++i) {
    text += concat({i == 0 ? "" : ", ", candidates[i]});
  }
  if (candidates.size() > most_listed) {
    text += concat({" and ", candidates.size() - most_listed, " more"});
  }
  return text + ".";
}

}  // namespace tw
