#include <algorithm>
#include <span>

#include <zlib.h>

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/import_image/decode.hpp>
#include <tickwork/texture_asset/cooked_image.hpp>

namespace tw {
namespace {

std::string deflated(std::span<const std::uint8_t> pixels, PixelFilter filter) {
  std::vector<std::uint8_t> filtered;
  if (filter == PixelFilter::left) {
    filtered.assign(pixels.begin(), pixels.end());
    for (std::size_t index = 4; index < pixels.size(); ++index)
      filtered[index] -= pixels[index - 4];
    pixels = filtered;
  }
  uLongf size_bytes = compressBound(pixels.size());
  std::string out(size_bytes, '\0');
  constexpr int level = 5;
  const int status = compress2(reinterpret_cast<Bytef*>(out.data()), &size_bytes, pixels.data(),
                               pixels.size(), level);
  TW_ASSERT(status == Z_OK, "zlib gave ", status);
  out.resize(size_bytes);
  return out;
}

/// Pixel art is smaller as it is, and painted art as differences. The middle of it decides.
PixelFilter better_filter(std::span<const std::uint8_t> pixels) {
  const std::size_t sample_bytes = std::min<std::size_t>(pixels.size(), 128 << 10);
  const auto sample = pixels.subspan((pixels.size() - sample_bytes) / 8 * 4, sample_bytes);
  return deflated(sample, PixelFilter::left).size() < deflated(sample, PixelFilter::none).size()
             ? PixelFilter::left
             : PixelFilter::none;
}

}  // namespace

std::string write_cooked_image(const ImageAsset& image) {
  const PixelFilter filter = better_filter(image.pixels);
  std::string out;
  put_varint(out, cooked_image_version);
  put_varint(out, static_cast<unsigned>(image.width));
  put_varint(out, static_cast<unsigned>(image.height));
  put_varint(out, static_cast<unsigned>(filter));
  return out + deflated(image.pixels, filter);
}

}  // namespace tw
