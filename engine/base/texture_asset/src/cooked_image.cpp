#include <climits>

#include <tickwork/core/bytes.hpp>
#include <tickwork/texture_asset/cooked_image.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

#include "damaged.hpp"

// Of stb's image reader, only the zlib part.
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

namespace tw {

Result<ImageAsset> read_cooked_image(Name name, std::string_view bytes) {
  constexpr std::size_t best_deflate_ratio = 1032;
  ByteCursor in(bytes);
  if (in.varint() != cooked_image_version) in.refuse();
  ImageAsset image{.name = name};
  image.width = static_cast<int>(in.varint(max_texture_side));
  image.height = static_cast<int>(in.varint(max_texture_side));
  const auto filter = static_cast<PixelFilter>(in.varint(static_cast<unsigned>(PixelFilter::left)));
  const std::string_view stream = in.rest();
  const std::size_t size_bytes = mip_size_bytes(TextureFormat::rgba8, image.width, image.height);
  if (size_bytes == 0 || size_bytes > stream.size() * best_deflate_ratio || stream.size() > INT_MAX)
    return damaged_pixels("image", name);

  image.pixels.resize(size_bytes);
  std::uint8_t* const pixels = image.pixels.data();
  const auto wanted = static_cast<int>(size_bytes);
  if (stbi_zlib_decode_buffer(reinterpret_cast<char*>(pixels), wanted, stream.data(),
                              static_cast<int>(stream.size())) != wanted) {
    return damaged_pixels("image", name);
  }
  if (filter == PixelFilter::left) {
    for (std::size_t index = 4; index < size_bytes; ++index) pixels[index] += pixels[index - 4];
  }
  return image;
}

}  // namespace tw
