#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/hash/name.hpp>

namespace tw {

inline constexpr int max_texture_side = 16'384;

/// Rows run from the top down, with no padding. The BC formats hold blocks of 4 by 4 texels.
enum class TextureFormat : std::uint8_t {
  rgba8,
  bc1,     ///< Opaque RGB: 8 bytes a block.
  bc3,     ///< RGBA: 16 bytes a block.
  bc5,     ///< A normal's x and y, from which a shader works out z: 16 bytes a block.
  rgb9e5,  ///< Light of any brightness: 9 bits each of R, G and B from bit 0, then an exponent.
};

struct TextureMip {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;

  bool operator==(const TextureMip&) const = default;
};

/// An image as the GPU samples it in 3D. Alpha is straight. Sprites use `ImageAsset`.
struct TextureAsset {
  static constexpr std::string_view kind = "texture";

  Name name;
  TextureFormat format = TextureFormat::rgba8;
  bool srgb = true;  ///< Whether red, green and blue are to be decoded to linear light.
  /// At least one. Each is half the one before, rounded down but never to 0.
  std::vector<TextureMip> mips;

  [[nodiscard]] int width() const { return mips.front().width; }
  [[nodiscard]] int height() const { return mips.front().height; }

  bool operator==(const TextureAsset&) const = default;
};

[[nodiscard]] constexpr bool is_block_compressed(TextureFormat format) {
  return format != TextureFormat::rgba8 && format != TextureFormat::rgb9e5;
}

[[nodiscard]] constexpr std::size_t mip_size_bytes(TextureFormat format, int width, int height) {
  const auto columns = static_cast<std::size_t>(width);
  const auto rows = static_cast<std::size_t>(height);
  if (!is_block_compressed(format)) return 4 * columns * rows;
  return ((columns + 3) / 4) * ((rows + 3) / 4) * (format == TextureFormat::bc1 ? 8 : 16);
}

/// A BC texture as `rgba8`, for a device that cannot sample BC; any other as it is. `bc5` gives
/// blue 0 and alpha 255, as a GPU does.
[[nodiscard]] TextureAsset decompress(const TextureAsset& texture);

[[nodiscard]] std::string write_cooked(const TextureAsset& texture);
[[nodiscard]] Result<TextureAsset> read_cooked_texture(Name name, std::string_view bytes);

}  // namespace tw
