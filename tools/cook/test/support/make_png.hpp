#pragma once

#include <cstdint>
#include <random>
#include <string>

#include <zlib.h>

namespace tw::test {

inline std::string big_endian(std::uint64_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

inline std::string png_chunk(const std::string& type_and_data) {
  const auto* bytes = reinterpret_cast<const Bytef*>(type_and_data.data());
  return big_endian(type_and_data.size() - 4) + type_and_data +
         big_endian(crc32_z(0, bytes, type_and_data.size()));
}

inline std::string png_start(unsigned width, unsigned height) {
  return "\x89PNG\r\n\x1a\n" +
         png_chunk("IHDR" + big_endian(width) + big_endian(height) + std::string{8, 2, 0, 0, 0});
}

/// A square of noise. It is not compressed, so every seed gives a file of one size.
inline std::string make_png(unsigned seed, unsigned side = 12) {
  std::minstd_rand random(seed + 1);
  std::string rows;
  for (unsigned row = 0; row < side; ++row) {
    rows += '\0';
    for (unsigned byte = 0; byte < side * 3; ++byte) rows += static_cast<char>(random() >> 8U);
  }
  uLongf size = compressBound(rows.size());
  std::string stream(size, '\0');
  compress2(reinterpret_cast<Bytef*>(stream.data()), &size,
            reinterpret_cast<const Bytef*>(rows.data()), rows.size(), Z_NO_COMPRESSION);
  stream.resize(size);
  return png_start(side, side) + png_chunk("IDAT" + stream) + png_chunk("IEND");
}

}  // namespace tw::test
