#include <array>
#include <cstdint>

#include <tickwork/json/unicode.hpp>

namespace tw {
namespace {

constexpr std::array<std::uint32_t, 5> smallest_of_size = {0, 0, 0x80, 0x800, 0x10000};

std::uint32_t byte_at(std::string_view bytes, std::size_t index) {
  return static_cast<unsigned char>(bytes[index]);
}

void append_utf8(std::string& text, std::uint32_t code) {
  if (code < smallest_of_size[2]) {
    text += static_cast<char>(code);
    return;
  }
  std::uint32_t size = 2;
  while (size < 4 && code >= smallest_of_size[size + 1]) ++size;
  text += static_cast<char>((0xf00U >> size) | (code >> (6 * (size - 1))));
  for (std::uint32_t left = size - 1; left > 0; --left) {
    text += static_cast<char>(0x80U | ((code >> (6 * (left - 1))) & 0x3fU));
  }
}

}  // namespace

std::size_t utf8_character_size(std::string_view text) {
  const std::uint32_t lead = byte_at(text, 0);
  if (lead < 0x80) return 1;
  std::size_t size = 0;
  while ((lead & (0x80U >> size)) != 0) ++size;
  if (size < 2 || size > 4 || size > text.size()) return 0;
  std::uint32_t code = lead & (0x7fU >> size);
  for (std::size_t index = 1; index < size; ++index) {
    if ((byte_at(text, index) & 0xc0U) != 0x80U) return 0;
    code = (code << 6U) | (byte_at(text, index) & 0x3fU);
  }
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return code < smallest_of_size[size] || code > 0x10ffff || is_surrogate ? 0 : size;
}

bool starts_with_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

std::string utf16_to_utf8(std::string_view bytes) {
  const std::size_t high = bytes.starts_with("\xfe\xff") ? 0 : 1;
  const auto unit_at = [&](std::size_t index) {
    if (index + 1 >= bytes.size()) return 0U;
    return (byte_at(bytes, index + high) << 8U) | byte_at(bytes, index + 1 - high);
  };
  std::string text;
  for (std::size_t index = 2; index < bytes.size(); index += 2) {
    std::uint32_t code = unit_at(index);
    if ((code & 0xfc00U) == 0xd800 && (unit_at(index + 2) & 0xfc00U) == 0xdc00) {
      index += 2;
      code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit_at(index) & 0x3ffU);
    }
    append_utf8(text, code);
  }
  return text;
}

}  // namespace tw
