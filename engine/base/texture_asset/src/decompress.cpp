#include <algorithm>
#include <array>
#include <cstring>

#include <tickwork/texture_asset/texture_asset.hpp>

// The blocks are those of the Khronos Data Format Specification, "S3TC" and "RGTC".

namespace tw {
namespace {

using Texel = std::array<std::uint8_t, 4>;
using TexelBlock = std::array<Texel, 16>;

std::uint64_t block_bits(const std::uint8_t* bytes) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes, sizeof bits);
  return bits;
}

Texel from_565(unsigned color) {
  const auto widen = [](unsigned value, unsigned top) {
    return static_cast<std::uint8_t>(((value * 255) + (top / 2)) / top);
  };
  return {widen(color >> 11U, 31), widen((color >> 5U) & 63U, 63), widen(color & 31U, 31), 255};
}

std::uint8_t mix_steps(unsigned from, unsigned to, unsigned step, unsigned steps) {
  return static_cast<std::uint8_t>(((from * (steps - step)) + (to * step) + (steps / 2)) / steps);
}

void decode_colors(std::uint64_t bits, bool always_four, TexelBlock& block) {
  const unsigned first = bits & 0xffffU;
  const unsigned second = (bits >> 16U) & 0xffffU;
  std::array<Texel, 4> palette{from_565(first), from_565(second), Texel{0, 0, 0, 255},
                               Texel{0, 0, 0, 255}};
  const unsigned steps = always_four || first > second ? 3 : 2;
  for (unsigned step = 1; step < steps; ++step) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      palette[step + 1][channel] = mix_steps(palette[0][channel], palette[1][channel], step, steps);
    }
  }
  for (unsigned index = 0; index < 16; ++index)
    block[index] = palette[(bits >> (32 + (2 * index))) & 3U];
}

void decode_channel(std::uint64_t bits, std::size_t channel, TexelBlock& block) {
  std::array<std::uint8_t, 8> palette{
      static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8U), 0, 0, 0, 0, 0, 255};
  const unsigned steps = palette[0] > palette[1] ? 7 : 5;
  for (unsigned step = 1; step < steps; ++step)
    palette[step + 1] = mix_steps(palette[0], palette[1], step, steps);
  for (unsigned index = 0; index < 16; ++index)
    block[index][channel] = palette[(bits >> (16 + (3 * index))) & 7U];
}

TexelBlock decode_block(TextureFormat format, const std::uint8_t* bytes) {
  TexelBlock block;
  if (format == TextureFormat::bc5) {
    block.fill({0, 0, 0, 255});
    decode_channel(block_bits(bytes), 0, block);
    decode_channel(block_bits(bytes + 8), 1, block);
  } else if (format == TextureFormat::bc3) {
    decode_colors(block_bits(bytes + 8), true, block);
    decode_channel(block_bits(bytes), 3, block);
  } else {
    decode_colors(block_bits(bytes), false, block);
  }
  return block;
}

TextureMip decode_mip(TextureFormat format, const TextureMip& mip) {
  TextureMip result{mip.width, mip.height, {}};
  result.bytes.resize(mip_size_bytes(TextureFormat::rgba8, mip.width, mip.height));
  const std::uint8_t* next = mip.bytes.data();
  const auto width = static_cast<std::size_t>(mip.width);
  const auto height = static_cast<std::size_t>(mip.height);
  for (std::size_t y = 0; y < height; y += 4) {
    for (std::size_t x = 0; x < width; x += 4, next += mip_size_bytes(format, 4, 4)) {
      const TexelBlock block = decode_block(format, next);
      for (std::size_t row = 0; row < 4 && y + row < height; ++row) {
        std::memcpy(&result.bytes[4 * (((y + row) * width) + x)], &block[4 * row],
                    4 * std::min<std::size_t>(4, width - x));
      }
    }
  }
  return result;
}

}  // namespace

TextureAsset decompress(const TextureAsset& texture) {
  if (!is_block_compressed(texture.format)) return texture;
  TextureAsset result{.name = texture.name, .srgb = texture.srgb};
  for (const TextureMip& mip : texture.mips) result.mips.push_back(decode_mip(texture.format, mip));
  return result;
}

}  // namespace tw
