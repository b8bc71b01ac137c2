#include <array>
#include <cstdint>

#include <tickwork/core/base64.hpp>

namespace tw {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr auto base64_values = [] {
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (std::size_t at = 0; at < base64_digits.size(); ++at) {
    values[base64_digits[at]] = static_cast<std::int8_t>(at);
  }
  return values;
}();

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text;
  std::uint32_t bits = 0;
  unsigned bit_count = 0;
  for (const char byte : bytes) {
    bits = (bits << 8U) | static_cast<std::uint8_t>(byte);
    for (bit_count += 8; bit_count >= 6; bit_count -= 6)
      text += base64_digits[(bits >> (bit_count - 6)) & 63U];
  }
  if (bit_count > 0) text += base64_digits[(bits << (6 - bit_count)) & 63U];
  return text.append((4 - (text.size() % 4)) % 4, '=');
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned bit_count = 0;
  bool is_padded = false;
  for (const char letter : text) {
    if (letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n') continue;
    is_padded = is_padded || letter == '=';
    if (letter == '=') continue;
    const std::int8_t value = base64_values[static_cast<std::uint8_t>(letter)];
    if (value < 0 || is_padded) return std::nullopt;
    bits = (bits << 6U) | static_cast<std::uint8_t>(value);
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count);
  }
  return bytes;
}

}  // namespace tw
