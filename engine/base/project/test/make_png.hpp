#pragma once

#include <cstdint>
#include <string>

#include <tickwork/files/file_system.hpp>

#include "../src/png_chunks.hpp"

namespace tw::test {

inline std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

inline std::string png_chunk(const std::string& type, const std::string& data) {
  return big_endian(data.size()) + type + data + big_endian(png_checksum(bytes_of(type + data)));
}

/// A zlib stream that stores `bytes` as they are. The decoder does not read its closing checksum.
inline std::string stored(std::string_view bytes) {
  std::string stream = "\x78\x01";
  for (bool is_last = false; !is_last;) {
    const std::string_view block = bytes.substr(0, 0xffff);
    bytes.remove_prefix(block.size());
    is_last = bytes.empty();
    const std::size_t size = block.size();
    stream += {static_cast<char>(is_last), static_cast<char>(size), static_cast<char>(size >> 8U),
               static_cast<char>(~size), static_cast<char>(~size >> 8U)};
    stream += block;
  }
  return stream + big_endian(0);
}

struct PngParts {
  std::size_t width = 1;
  std::size_t height = 1;
  char bit_depth = 8;
  char color_type = 0;
  std::string chunks;  ///< Between the header and the pixels.
  std::string stream;  ///< The compressed rows; black if empty.
};

inline std::string make_png(const PngParts& parts) {
  const std::string header = big_endian(parts.width) + big_endian(parts.height) +
                             std::string{parts.bit_depth, parts.color_type, 0, 0, 0};
  const std::string stream = parts.stream.empty()
                                 ? stored(std::string((parts.width + 1) * parts.height, '\0'))
                                 : parts.stream;
  return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + parts.chunks +
         png_chunk("IDAT", stream) + png_chunk("IEND", "");
}

}  // namespace tw::test
