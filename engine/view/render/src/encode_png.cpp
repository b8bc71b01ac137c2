#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <tickwork/core/fault.hpp>
#include <tickwork/render/renderer.hpp>

namespace tw {

std::string encode_png(const ImageAsset& image) {
  TW_ASSERT(image.pixels.size() == std::size_t{4} * image.width * image.height);
  std::string bytes;
  const auto append = [](void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
  };
  const int written = stbi_write_png_to_func(append, &bytes, image.width, image.height, 4,
                                             image.pixels.data(), 4 * image.width);
  TW_ASSERT(written != 0, "no memory for a PNG");
  return bytes;
}

}  // namespace tw
