#include <algorithm>
#include <array>
#include <cstring>

#include <squish.h>

#include "texture_steps.hpp"

#ifndef __clang_analyzer__
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#endif
#include <stb/stb_dxt.h>

namespace tw {
namespace {

using BlockBytes = std::array<std::uint8_t, 64>;

/// Past an edge, the last texel is repeated.
BlockBytes block_at(const TextureMip& mip, int left, int top) {
  BlockBytes block;
  for (int index = 0; index < 16; ++index) {
    const int x = std::min(left + (index % 4), mip.width - 1);
    const int y = std::min(top + (index / 4), mip.height - 1);
    std::memcpy(&block[std::size_t{4} * index], &mip.bytes[std::size_t{4} * ((y * mip.width) + x)],
                4);
  }
  return block;
}

void compress_block(BlockBytes block, TextureFormat format, bool best_quality, std::uint8_t* out) {
  const bool has_alpha = format == TextureFormat::bc3;
  if (format == TextureFormat::bc5) {
    for (std::size_t index = 0; index < 16; ++index)
      std::memmove(&block[2 * index], &block[4 * index], 2);
    stb_compress_bc5_block(out, block.data());
  } else if (best_quality) {
    // squish's BC1 may use the three-colour mode, but never its clear texel for an opaque one.
    squish::Compress(block.data(), out,
                     (has_alpha ? squish::kDxt5 : squish::kDxt1) | squish::kColourClusterFit);
  } else {
    stb_compress_dxt_block(out, block.data(), has_alpha ? 1 : 0, STB_DXT_HIGHQUAL);
  }
}

}  // namespace

TextureMip compress_mip(const TextureMip& mip, TextureFormat format, bool best_quality) {
  TextureMip result{mip.width, mip.height, {}};
  result.bytes.resize(mip_size_bytes(format, mip.width, mip.height));
  std::uint8_t* out = result.bytes.data();
  for (int y = 0; y < mip.height; y += 4) {
    for (int x = 0; x < mip.width; x += 4, out += mip_size_bytes(format, 4, 4))
      compress_block(block_at(mip, x, y), format, best_quality, out);
  }
  return result;
}

}  // namespace tw
