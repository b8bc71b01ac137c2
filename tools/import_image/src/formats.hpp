#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/content/assets.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

// One decoder for each format. Their errors have no place.

namespace tw {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
inline constexpr std::string_view jpeg_signature = "\xff\xd8\xff";
inline constexpr std::string_view radiance_signature = "#?";

[[nodiscard]] Result<ImageAsset> decode_png_file(std::string_view bytes);
/// As stored, whatever its orientation.
[[nodiscard]] Result<ImageAsset> decode_jpeg_file(std::string_view bytes);
[[nodiscard]] Result<TextureAsset> decode_radiance_file(std::string_view bytes, bool mips);
/// A PNG or a JPEG, as stored.
[[nodiscard]] Result<ImageAsset> decode_unturned(std::string_view bytes, std::string_view file);

[[nodiscard]] ImageAsset turn_upright(ImageAsset image, int exif_orientation);

[[nodiscard]] tl::unexpected<Diagnostic> damaged_image(std::string_view cause);
[[nodiscard]] Result<> check_image_size(std::uint64_t width, std::uint64_t height);

[[nodiscard]] inline std::uint32_t read_big_endian(std::string_view bytes, std::size_t size_bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, size_bytes))
    value = (value << 8U) | static_cast<std::uint8_t>(byte);
  return value;
}

}  // namespace tw
