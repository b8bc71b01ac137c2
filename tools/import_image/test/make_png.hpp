#pragma once

#include <cstdint>
#include <string>

#include <zlib.h>

namespace tw::test {

inline std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

inline std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

inline std::string zlib_stream(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string stream(size, '\0');
  compress(reinterpret_cast<Bytef*>(stream.data()), &size,
           reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return stream.substr(0, size);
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
                                 ? zlib_stream(std::string((parts.width + 1) * parts.height, '\0'))
                                 : parts.stream;
  return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + parts.chunks +
         png_chunk("IDAT", stream) + png_chunk("IEND", "");
}

}  // namespace tw::test
