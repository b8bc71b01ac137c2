#include <array>
#include <csetjmp>
#include <cstdio>

#include <jerror.h>
#include <jpeglib.h>

#include <tickwork/core/text.hpp>

#include "formats.hpp"

namespace tw {
namespace {

class JpegReader {
public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    jpeg_.client_data = this;
    jpeg_create_decompress(&jpeg_);
  }
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;

  // libjpeg leaves these two by `longjmp` on an error, so nothing in them has a destructor.

  bool read_header(std::string_view bytes, ImageAsset& image) {
    if (setjmp(exit_) != 0) return false;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&jpeg_, TRUE);
    image.width = static_cast<int>(jpeg_.image_width);
    image.height = static_cast<int>(jpeg_.image_height);
    return true;
  }

  bool read_pixels(ImageAsset& image) {
    if (setjmp(exit_) != 0) return false;
    const bool is_ink = jpeg_.num_components == 4;
    jpeg_.out_color_space = is_ink ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_.dct_method = JDCT_ISLOW;  // The one that gives the same bytes on every processor.
    jpeg_start_decompress(&jpeg_);
    const std::size_t row_bytes = std::size_t{4} * image.width;
    image.pixels.reserve(row_bytes * image.height);
    while (jpeg_.output_scanline < jpeg_.output_height) {
      image.pixels.resize(row_bytes * (jpeg_.output_scanline + 1));
      JSAMPROW row = &image.pixels[row_bytes * jpeg_.output_scanline];
      jpeg_read_scanlines(&jpeg_, &row, 1);
      if (is_ink) ink_to_light(row, row_bytes);
    }
    return true;
  }

  [[nodiscard]] std::string_view reason() const { return reason_.data(); }

private:
  /// Adobe's files hold 255 less the ink.
  void ink_to_light(JSAMPROW row, std::size_t size_bytes) const {
    const unsigned invert = jpeg_.saw_Adobe_marker != 0 ? 0 : 255;
    for (JSAMPROW pixel = row; pixel < row + size_bytes; pixel += 4) {
      for (int channel = 0; channel < 3; ++channel) {
        pixel[channel] =
            static_cast<JSAMPLE>((((pixel[channel] ^ invert) * (pixel[3] ^ invert)) + 127) / 255);
      }
      pixel[3] = 255;
    }
  }

  static void on_error(j_common_ptr jpeg) {
    auto& self = *static_cast<JpegReader*>(jpeg->client_data);
    jpeg->err->format_message(jpeg, self.reason_.data());
    std::longjmp(self.exit_, 1);
  }
  /// libjpeg would go on with grey where pixels are missing.
  static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)) {
      on_error(jpeg);
    }
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf exit_{};
  std::array<char, JMSG_LENGTH_MAX> reason_{};
};

}  // namespace

Result<ImageAsset> decode_jpeg_file(std::string_view bytes) {
  JpegReader reader;
  ImageAsset image;
  if (reader.read_header(bytes, image)) {
    if (const Result<> size = check_image_size(image.width, image.height); !size)
      return failure(size.error());
    if (reader.read_pixels(image)) return image;
  }
  return damaged_image(concat({"its pixels cannot be decoded (", reader.reason(), ")"}));
}

}  // namespace tw
