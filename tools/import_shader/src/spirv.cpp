#include "spirv.hpp"

#include <cstring>

namespace tw::slang {
namespace {

using Words = std::span<const std::uint32_t>;

constexpr std::uint32_t magic_number = 0x07230203;
constexpr std::size_t header_words = 5;
constexpr std::uint32_t op_name = 5;
constexpr std::uint32_t op_entry_point = 15;
constexpr std::uint32_t op_decorate = 71;
constexpr std::uint32_t decoration_binding = 33;
constexpr std::uint32_t decoration_set = 34;

std::uint32_t word_count(std::uint32_t first_word) { return first_word >> 16U; }

/// Those with this opcode and at least `min_words` words.
std::vector<Words> instructions(Words spirv, std::uint32_t opcode, std::size_t min_words) {
  std::vector<Words> found;
  for (std::size_t at = header_words; at < spirv.size(); at += word_count(spirv[at])) {
    if ((spirv[at] & 0xffffU) == opcode && word_count(spirv[at]) >= min_words) {
      found.push_back(spirv.subspan(at, word_count(spirv[at])));
    }
  }
  return found;
}

std::string_view literal_at(Words words) {
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return bytes.substr(0, bytes.find('\0'));
}

std::size_t literal_words(std::string_view text) { return (text.size() / 4) + 1; }

}  // namespace

std::vector<std::uint32_t> spirv_words(std::string_view bytes) {
  if (bytes.size() % 4 != 0 || bytes.size() / 4 < header_words) return {};
  std::vector<std::uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  std::size_t at = header_words;
  while (at < words.size() && word_count(words[at]) != 0) at += word_count(words[at]);
  if (words[0] != magic_number || at != words.size()) return {};
  return words;
}

void rename_first_entry_point(std::vector<std::uint32_t>& spirv, std::string_view name) {
  constexpr std::size_t name_word = 3;
  const std::vector<Words> entry_points = instructions(spirv, op_entry_point, name_word + 1);
  if (entry_points.empty()) return;
  const Words old = entry_points.front();
  const std::size_t after_name = name_word + literal_words(literal_at(old.subspan(name_word)));
  if (after_name > old.size()) return;

  std::vector<std::uint32_t> renamed(old.begin(), old.begin() + name_word);
  renamed.resize(name_word + literal_words(name));
  std::memcpy(&renamed[name_word], name.data(), name.size());
  renamed.insert(renamed.end(), old.begin() + static_cast<std::ptrdiff_t>(after_name), old.end());
  renamed[0] = static_cast<std::uint32_t>(renamed.size() << 16U) | op_entry_point;

  const auto begin = spirv.begin() + (old.data() - spirv.data());
  spirv.insert(spirv.erase(begin, begin + std::ssize(old)), renamed.begin(), renamed.end());
}

std::optional<DescriptorSlot> slot_of_variable(Words spirv, std::string_view name) {
  for (const Words naming : instructions(spirv, op_name, 3)) {
    if (literal_at(naming.subspan(2)) != name) continue;
    DescriptorSlot slot;
    for (const Words decoration : instructions(spirv, op_decorate, 4)) {
      if (decoration[1] != naming[1]) continue;
      if (decoration[2] == decoration_set) slot.set = decoration[3];
      if (decoration[2] == decoration_binding) slot.binding = decoration[3];
    }
    return slot;
  }
  return std::nullopt;
}

}  // namespace tw::slang
