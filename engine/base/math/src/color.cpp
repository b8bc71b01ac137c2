#include <charconv>

#include <tickwork/math/color.hpp>

namespace tw {

std::optional<Color> parse_color(std::string_view text) {
  if (!text.starts_with('#')) return std::nullopt;
  text.remove_prefix(1);
  std::uint32_t hex = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), hex, 16);
  if (parsed.ptr != text.data() + text.size()) return std::nullopt;
  if (text.size() == 3 || text.size() == 4) {
    std::uint32_t doubled = 0;
    for (std::uint32_t digit = 0; digit < 4; ++digit) {
      doubled |= (((hex >> (4 * digit)) & 0xfU) * 0x11U) << (8 * digit);
    }
    hex = doubled;
  }
  if (text.size() == 3 || text.size() == 6) return Color::rgb(hex);
  if (text.size() == 4 || text.size() == 8) return Color::rgba(hex);
  return std::nullopt;
}

}  // namespace tw
