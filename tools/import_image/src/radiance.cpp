#include <array>
#include <cmath>
#include <cstring>
#include <sstream>

#include "box_filter.hpp"
#include "formats.hpp"

// stb's reader of this format takes a file that is cut short, and can loop for ever on one.

namespace tw {
namespace {

/// Of `rgb9e5` texels.
struct LightSum {
  std::array<float, 3> light{};

  void add(const std::uint8_t* texel, float weight) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, texel, 4);
    const float unit = std::ldexp(weight, static_cast<int>(bits >> 27U) - 24);
    for (unsigned channel = 0; channel < 3; ++channel)
      light[channel] += static_cast<float>((bits >> (9 * channel)) & 511U) * unit;
  }

  void write(std::uint8_t* texel) const {
    constexpr float brightest = 65'408;
    const float largest = std::min(std::max({light[0], light[1], light[2], 0x1p-16F}), brightest);
    // A shade more, so that what would round up to 512 gets the next exponent.
    const int exponent = std::min(std::ilogb(largest * (1 + 0x1p-10F)) + 16, 31);
    std::uint32_t bits = static_cast<std::uint32_t>(exponent) << 27U;
    for (unsigned channel = 0; channel < 3; ++channel) {
      const float steps = std::ldexp(std::min(light[channel], brightest), 24 - exponent);
      bits |= std::min(static_cast<std::uint32_t>(std::lround(steps)), 511U) << (9 * channel);
    }
    std::memcpy(texel, &bits, 4);
  }
};

/// Each channel comes apart, as runs and literal stretches.
bool read_encoded_row(std::string_view& rest, std::uint8_t* row, std::size_t width) {
  for (std::size_t channel = 0; channel < 4; ++channel) {
    for (std::size_t x = 0; x < width;) {
      if (rest.empty()) return false;
      const std::size_t code = static_cast<std::uint8_t>(rest[0]);
      const bool is_run = code > 128;
      const std::size_t count = is_run ? code - 128 : code;
      const std::size_t stored = is_run ? 1 : count;
      if (count == 0 || x + count > width || stored >= rest.size()) return false;
      for (std::size_t index = 0; index < count; ++index, ++x)
        row[(4 * x) + channel] = static_cast<std::uint8_t>(rest[is_run ? 1 : 1 + index]);
      rest.remove_prefix(1 + stored);
    }
  }
  return true;
}

bool read_radiance_row(std::string_view& rest, std::uint8_t* row, std::size_t width) {
  if (rest.size() >= 4 && width >= 8 && read_big_endian(rest, 4) == 0x0202'0000U + width) {
    rest.remove_prefix(4);
    if (!read_encoded_row(rest, row, width)) return false;
  } else {
    if (rest.size() < 4 * width) return false;
    std::memcpy(row, rest.data(), 4 * width);
    rest.remove_prefix(4 * width);
  }
  for (std::uint8_t* texel = row; texel < row + (4 * width); texel += 4) {
    const float unit = texel[3] == 0 ? 0 : std::ldexp(1.0F, std::min(texel[3] - 136, 16));
    const auto light = [&](int channel) { return static_cast<float>(texel[channel]) * unit; };
    LightSum{{light(0), light(1), light(2)}}.write(texel);
  }
  return true;
}

}  // namespace

Result<TextureAsset> decode_radiance_file(std::string_view bytes, bool mips) {
  const std::size_t header_end = bytes.find("\n\n");
  const std::size_t size_end =
      header_end == std::string_view::npos ? header_end : bytes.find('\n', header_end + 2);
  if (size_end == std::string_view::npos) return damaged_image("its header is cut short");
  std::istringstream size_line(
      std::string(bytes.substr(header_end + 2, size_end - header_end - 2)));
  std::string rows;
  std::string columns;
  unsigned width = 0;
  unsigned height = 0;
  if (!(size_line >> rows >> height >> columns >> width) || rows != "-Y" || columns != "+X" ||
      bytes.substr(0, header_end).find("xyze") != std::string_view::npos) {
    return failure({.code = "image.unsupported",
                    .message = "this Radiance image is not RGB with its rows from the top down",
                    .remedy = "Open it in an image editor, and export it again as .hdr."});
  }
  if (const Result<> size = check_image_size(width, height); !size) return failure(size.error());

  TextureAsset texture{.format = TextureFormat::rgb9e5, .srgb = false};
  TextureMip& top = texture.mips.emplace_back();
  top = {static_cast<int>(width), static_cast<int>(height), {}};
  std::string_view rest = bytes.substr(size_end + 1);
  for (std::size_t row = 0; row < height; ++row) {
    top.bytes.resize(4 * (row + 1) * width);
    if (!read_radiance_row(rest, &top.bytes[4 * row * width], width))
      return damaged_image("its pixels are cut short, or wrongly encoded");
  }
  if (mips) add_mips<LightSum>(texture.mips);
  return texture;
}

}  // namespace tw
