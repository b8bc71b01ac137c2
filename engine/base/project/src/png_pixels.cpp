#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>

#include <tickwork/core/text.hpp>
#include <tickwork/project/png.hpp>

#include "png_chunks.hpp"

namespace {

/// stb inflates for as long as the data lasts, whatever size the header gave. This stops it.
thread_local std::size_t largest_block_bytes = 0;

[[maybe_unused]] void* grow_block(void* block, std::size_t size_bytes) {
  return size_bytes <= largest_block_bytes ? std::realloc(block, size_bytes) : nullptr;
}

}  // namespace

// Zeroed, so that a damaged image can show nothing of what the memory held before.
#define STBI_MALLOC(size_bytes) std::calloc(1, size_bytes)
#define STBI_REALLOC(block, size_bytes) grow_block(block, size_bytes)
#define STBI_FREE(block) std::free(block)
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

namespace tw {
namespace {

constexpr int channel_count = 4;

template <class Sample>
using StbPixels = std::unique_ptr<Sample, decltype(&stbi_image_free)>;

Result<ImageAsset> decode_pixels(std::span<const std::byte> bytes, PngHeader header) {
  const std::size_t sample_count = static_cast<std::size_t>(header.width) *
                                   static_cast<std::size_t>(header.height) * channel_count;
  largest_block_bytes = (8 * sample_count) + (2 * bytes.size()) + (std::size_t{1} << 20U);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  ImageAsset image;
  if (header.bit_depth == 16) {
    const StbPixels<stbi_us> wide(
        stbi_load_16_from_memory(data, size, &image.width, &image.height, nullptr, channel_count),
        stbi_image_free);
    image.pixels.resize(wide ? sample_count : 0);
    std::transform(wide.get(), wide.get() + image.pixels.size(), image.pixels.begin(),
                   [](stbi_us sample) { return static_cast<std::uint8_t>((sample + 128) / 257); });
  } else {
    const StbPixels<stbi_uc> narrow(
        stbi_load_from_memory(data, size, &image.width, &image.height, nullptr, channel_count),
        stbi_image_free);
    if (narrow) image.pixels.assign(narrow.get(), narrow.get() + sample_count);
  }
  if (!image.pixels.empty()) return image;
  const char* reason = stbi_failure_reason();
  return damaged_png(
      concat({"its pixels cannot be decoded (", reason != nullptr ? reason : "bad data", ")"}));
}

}  // namespace

Result<ImageAsset> decode_png(std::span<const std::byte> bytes, std::string_view file) {
  const Result<PngHeader> header = check_png_chunks(bytes);
  Result<ImageAsset> image = header ? decode_pixels(bytes, *header) : failure(header.error());
  if (!image) image.error().place.file = file;
  return image;
}

}  // namespace tw
