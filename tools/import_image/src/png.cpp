#include <array>
#include <cstring>

#include <png.h>
#include <zlib.h>

#include <tickwork/core/text.hpp>

#include "formats.hpp"

namespace tw {
namespace {

/// Checks what libpng does not, or explains badly: each chunk's length and checksum.
Result<> check_png_chunks(std::string_view file) {
  constexpr std::size_t frame_bytes = 12;  // A chunk's length, type and checksum.
  for (std::string_view rest = file.substr(png_signature.size());;) {
    const std::size_t length = read_big_endian(rest, 4);
    if (rest.size() < frame_bytes || length > rest.size() - frame_bytes)
      return damaged_image(concat({"it is cut short, at byte ", file.size()}));
    const std::string_view type = rest.substr(4, 4);
    // Tools often leave a wrong checksum on text and profiles, which nothing here reads.
    const bool is_read = (type[0] >= 'A' && type[0] <= 'Z') || type == "tRNS";
    if (is_read && crc32_z(0, reinterpret_cast<const Bytef*>(rest.data() + 4), length + 4) !=
                       read_big_endian(rest.substr(length + 8), 4)) {
      return damaged_image(
          concat({"the chunk at byte ", file.size() - rest.size(), " fails its checksum"}));
    }
    if (type == "IEND") return {};
    rest.remove_prefix(length + frame_bytes);
  }
}

class PngReader {
public:
  explicit PngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  /// libpng leaves by `longjmp` on an error, so nothing in here has a destructor.
  bool read_into(ImageAsset& image) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, on_read);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    const int pass_count = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const std::size_t row_bytes = std::size_t{4} * image.width;
    if (png_get_rowbytes(png_, info_) != row_bytes) png_error(png_, "rows of the wrong size");
    image.pixels.resize(row_bytes * image.height);
    for (int pass = 0; pass < pass_count; ++pass) {
      for (int row = 0; row < image.height; ++row)
        png_read_row(png_, &image.pixels[row_bytes * row], nullptr);
    }
    return true;
  }

  [[nodiscard]] const std::string& reason() const { return reason_; }

private:
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->reason_ = message;
    png_longjmp(png, 1);
  }
  static void on_read(png_structp png, png_bytep into, std::size_t size_bytes) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (size_bytes > rest.size()) png_error(png, "cut short");
    std::memcpy(into, rest.data(), size_bytes);
    rest.remove_prefix(size_bytes);
  }

  std::string_view rest_;
  std::string reason_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Result<ImageAsset> decode_png_file(std::string_view bytes) {
  constexpr std::uint64_t most_pixels_per_byte = std::uint64_t{8} * 1032;
  if (const Result<> chunks = check_png_chunks(bytes); !chunks) return failure(chunks.error());
  if (read_big_endian(bytes.substr(8), 4) != 13 || bytes.substr(12, 4) != "IHDR")
    return damaged_image("it has no header");
  const std::uint64_t width = read_big_endian(bytes.substr(16), 4);
  const std::uint64_t height = read_big_endian(bytes.substr(20), 4);
  if (const Result<> size = check_image_size(width, height); !size) return failure(size.error());
  if (width * height > bytes.size() * most_pixels_per_byte)
    return damaged_image("it is too short for the size that it claims");

  ImageAsset image{.width = static_cast<int>(width), .height = static_cast<int>(height)};
  PngReader reader(bytes);
  if (reader.read_into(image)) return image;
  return damaged_image(concat({"its pixels cannot be decoded (", reader.reason(), ")"}));
}

}  // namespace tw
