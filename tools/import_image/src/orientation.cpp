#include <algorithm>
#include <cstring>
#include <string>

#include <tickwork/import_image/decode.hpp>

#include "formats.hpp"

namespace tw {
namespace {

/// From the first directory of EXIF's TIFF structure.
int orientation_in_tiff(std::string_view tiff) {
  constexpr unsigned orientation_tag = 0x0112;
  constexpr std::size_t entry_bytes = 12;
  const auto number = [&](std::size_t offset, std::size_t size_bytes) -> std::uint32_t {
    if (offset + size_bytes > tiff.size()) return 0;
    std::string digits(tiff.substr(offset, size_bytes));
    if (tiff.starts_with("II")) std::ranges::reverse(digits);
    return read_big_endian(digits, size_bytes);
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t index = 0; index < number(directory, 2); ++index) {
    const std::size_t entry = directory + 2 + (index * entry_bytes);
    if (number(entry, 2) != orientation_tag) continue;
    const std::uint32_t value = number(entry + 8, 2);
    return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
  }
  return 1;
}

}  // namespace

int exif_orientation(std::string_view bytes) {
  constexpr std::string_view exif_mark("Exif\0\0", 6);
  if (!bytes.starts_with(jpeg_signature)) return 1;
  std::string_view rest = bytes.substr(2);
  while (rest.size() >= 4 && rest[0] == '\xff' && rest[1] != '\xda') {
    if (rest[1] == '\xff') {
      rest.remove_prefix(1);
      continue;
    }
    const std::size_t length = std::max(read_big_endian(rest.substr(2), 2), 2U);
    const std::string_view body = rest.substr(4, length - 2);
    if (rest[1] == '\xe1' && body.starts_with(exif_mark))
      return orientation_in_tiff(body.substr(exif_mark.size()));
    rest.remove_prefix(4 + body.size());
  }
  return 1;
}

ImageAsset turn_upright(ImageAsset image, int exif_orientation) {
  if (exif_orientation == 1) return image;
  const auto among = [&](std::initializer_list<int> values) {
    return std::ranges::count(values, exif_orientation) != 0;
  };
  // How the stored image is to be read.
  const bool swap = among({5, 6, 7, 8});
  const bool from_right = among({2, 3, 7, 8});
  const bool from_bottom = among({3, 4, 6, 7});
  ImageAsset upright{.width = swap ? image.height : image.width,
                     .height = swap ? image.width : image.height};
  upright.pixels.resize(image.pixels.size());
  std::uint8_t* out = upright.pixels.data();
  for (int y = 0; y < upright.height; ++y) {
    for (int x = 0; x < upright.width; ++x, out += 4) {
      const int across = swap ? y : x;
      const int down = swap ? x : y;
      const int column = from_right ? image.width - 1 - across : across;
      const int row = from_bottom ? image.height - 1 - down : down;
      std::memcpy(out, &image.pixels[std::size_t{4} * ((row * image.width) + column)], 4);
    }
  }
  return upright;
}

}  // namespace tw
