#include <algorithm>
#include <cstring>

#include <tickwork/core/text.hpp>
#include <tickwork/import_image/decode.hpp>

#include "formats.hpp"

namespace tw {
namespace {

tl::unexpected<Diagnostic> not_an_image(std::string_view file) {
  std::string_view message = "this is not a PNG or JPEG image";
  std::string_view remedy = "Export the image as PNG or JPEG.";
  if (file.empty()) message = "the file is empty";
  if (file.starts_with("RIFF")) message = "this is a WebP image, not a PNG or JPEG";
  if (file.starts_with("GIF8")) message = "this is a GIF image, not a PNG or JPEG";
  if (file.starts_with("BM")) message = "this is a BMP image, not a PNG or JPEG";
  if (file.starts_with("\x89PNG")) {
    message = "the image is damaged: its start is cut short, or its line endings were converted";
    remedy = "Restore it, and have version control treat *.png as binary.";
  }
  if (file.starts_with("version https://git-lfs")) {
    message = "this is a Git LFS pointer, not the image itself";
    remedy = "Run 'git lfs pull'.";
  }
  return failure({.code = "image.not_an_image",
                  .message = std::string(message),
                  .remedy = std::string(remedy)});
}

}  // namespace

tl::unexpected<Diagnostic> damaged_image(std::string_view cause) {
  return failure({.code = "image.damaged",
                  .message = concat({"the image is damaged: ", cause}),
                  .remedy = "Restore it from version control, or export it again."});
}

Result<> check_image_size(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) return damaged_image("it has no pixels");
  if (width <= max_texture_side && height <= max_texture_side) return {};
  return failure({.code = "image.too_large",
                  .message = concat({"the image is ", width, " by ", height,
                                     " pixels, and the limit is ", max_texture_side, " a side"}),
                  .remedy = "Scale it down, or split it."});
}

Result<ImageAsset> decode_unturned(std::string_view bytes, std::string_view file) {
  Result<ImageAsset> image = bytes.starts_with(png_signature)    ? decode_png_file(bytes)
                             : bytes.starts_with(jpeg_signature) ? decode_jpeg_file(bytes)
                                                                 : not_an_image(bytes);
  if (!image) image.error().place.file = file;
  return image;
}

Result<ImageAsset> decode_image(std::string_view bytes, std::string_view file) {
  Result<ImageAsset> image = decode_unturned(bytes, file);
  if (!image) return image;
  return turn_upright(*std::move(image), exif_orientation(bytes));
}

}  // namespace tw
