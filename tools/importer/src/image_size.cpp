#include <climits>

#include <tickwork/core/bytes.hpp>
#include <tickwork/importer/importer.hpp>

namespace tw {
namespace {

std::uint32_t big_endian(ByteCursor& cursor, unsigned size_bytes) {
  std::uint32_t value = 0;
  for (const char byte : cursor.take(size_bytes)) {
    value = (value << 8U) | static_cast<std::uint8_t>(byte);
  }
  return value;
}

std::optional<ImageSize> checked_size(std::uint32_t width, std::uint32_t height) {
  if (width == 0 || height == 0 || width > INT_MAX || height > INT_MAX) return std::nullopt;
  return ImageSize{static_cast<int>(width), static_cast<int>(height)};
}

std::optional<ImageSize> jpeg_size(ByteCursor cursor) {
  while (big_endian(cursor, 1) == 0xff) {
    std::uint32_t marker = big_endian(cursor, 1);
    while (marker == 0xff) marker = big_endian(cursor, 1);
    ByteCursor segment(cursor.take(big_endian(cursor, 2) - 2));
    // Three markers in the range of frame headers mean something else.
    if (marker < 0xc0 || marker > 0xcf || marker == 0xc4 || marker == 0xc8 || marker == 0xcc) {
      continue;
    }
    segment.take(1);
    const std::uint32_t height = big_endian(segment, 2);
    return checked_size(big_endian(segment, 2), height);
  }
  return std::nullopt;
}

}  // namespace

std::optional<ImageSize> image_size_in(std::string_view bytes) {
  if (bytes.starts_with("\xff\xd8")) return jpeg_size(ByteCursor(bytes.substr(2)));
  if (!bytes.starts_with("\x89PNG\r\n\x1a\n")) return std::nullopt;
  ByteCursor cursor(bytes);
  cursor.take(12);
  if (cursor.take(4) != "IHDR") return std::nullopt;
  const std::uint32_t width = big_endian(cursor, 4);
  return checked_size(width, big_endian(cursor, 4));
}

}  // namespace tw
