#include "png_chunks.hpp"

#include <array>
#include <string_view>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/project/png.hpp>

namespace tw {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
/// A chunk's length, type and checksum.
constexpr std::size_t chunk_frame_bytes = 12;

constexpr auto checksum_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t value = byte;
    for (int bit = 0; bit < 8; ++bit) value = (value >> 1U) ^ ((value & 1U) * 0xedb88320U);
    table[byte] = value;
  }
  return table;
}();

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4))
    value = (value << 8U) | static_cast<std::uint8_t>(byte);
  return value;
}

tl::unexpected<Diagnostic> not_a_png(std::string_view file) {
  std::string_view message = "this is not a PNG image";
  std::string_view remedy = "Export the image as PNG.";
  if (file.empty()) message = "the file is empty";
  if (file.starts_with("\xff\xd8")) message = "this is a JPEG image, not a PNG";
  if (file.starts_with("RIFF")) message = "this is a WebP image, not a PNG";
  if (file.starts_with("\x89PNG")) {
    message = "the image is damaged: its start is cut short, or its line endings were converted";
    remedy = "Restore it, and have version control treat *.png as binary.";
  }
  if (file.starts_with("version https://git-lfs")) {
    message = "this is a Git LFS pointer, not the image itself";
    remedy = "Run 'git lfs pull'.";
  }
  return failure(
      {.code = "image.not_png", .message = std::string(message), .remedy = std::string(remedy)});
}

Result<PngHeader> read_header(std::string_view chunk) {
  if (big_endian(chunk) != 13 || chunk.substr(4, 4) != "IHDR")
    return damaged_png("it has no header");
  const std::uint32_t width = big_endian(chunk.substr(8));
  const std::uint32_t height = big_endian(chunk.substr(12));
  if (width > max_image_side || height > max_image_side) {
    return failure({.code = "image.too_large",
                    .message = concat({"the image is ", width, " by ", height,
                                       " pixels, and the limit is ", max_image_side, " a side"}),
                    .remedy = "Scale it down, or split it."});
  }
  return PngHeader{static_cast<int>(width), static_cast<int>(height),
                   static_cast<std::uint8_t>(chunk[16])};
}

}  // namespace

std::uint32_t png_checksum(std::span<const std::byte> bytes) {
  std::uint32_t value = 0xffffffffU;
  for (const std::byte byte : bytes) {
    value = checksum_table[(value ^ static_cast<std::uint32_t>(byte)) & 0xffU] ^ (value >> 8U);
  }
  return ~value;
}

tl::unexpected<Diagnostic> damaged_png(std::string_view cause) {
  return failure({.code = "image.damaged",
                  .message = concat({"the image is damaged: ", cause}),
                  .remedy = "Restore it from version control, or export it again."});
}

Result<PngHeader> check_png_chunks(std::span<const std::byte> bytes) {
  const std::string_view file(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (!file.starts_with(signature)) return not_a_png(file);
  for (std::string_view rest = file.substr(signature.size());;) {
    const std::size_t length = big_endian(rest);
    if (rest.size() < chunk_frame_bytes || length > rest.size() - chunk_frame_bytes) {
      return damaged_png(concat({"it is cut short, at byte ", file.size()}));
    }
    const std::string_view type = rest.substr(4, 4);
    // Tools often leave a wrong checksum on text and profiles, which nothing here reads.
    const bool is_read = (type[0] >= 'A' && type[0] <= 'Z') || type == "tRNS";
    if (is_read &&
        png_checksum(bytes_of(rest.substr(4, length + 4))) != big_endian(rest.substr(length + 8))) {
      return damaged_png(
          concat({"the chunk at byte ", file.size() - rest.size(), " fails its checksum"}));
    }
    if (type == "IEND") return read_header(file.substr(signature.size()));
    rest.remove_prefix(length + chunk_frame_bytes);
  }
}

}  // namespace tw
