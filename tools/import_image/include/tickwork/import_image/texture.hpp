#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/content/assets.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

namespace tw {

enum class TextureRole : std::uint8_t {
  color,   ///< sRGB. Mips average light, weighted by alpha. BC1, or BC3 if it has alpha.
  normal,  ///< Mips are of length 1. BC5.
  data,    ///< Roughness, occlusion, masks: each channel is averaged alone. BC1 or BC3.
};

struct TextureOptions {
  TextureRole role = TextureRole::color;
  bool mips = true;
  /// An image of at most `max_uncompressed_texels` stays `rgba8`: it saves little, and is often a
  /// palette or pixel art, which blocks would spoil.
  bool compress = true;
  bool best_quality = false;  ///< Searches harder for each block's colours, and is much slower.
  bool opaque = false;        ///< Nothing reads its alpha, so drop that.
  /// For a material that cuts out below this alpha: mips then cover as much as the image does.
  float alpha_cutoff = 0;
};

inline constexpr int max_uncompressed_texels = 128 * 128;

[[nodiscard]] TextureAsset make_texture(ImageAsset image, const TextureOptions& options);

/// From the bytes of a PNG or JPEG file, whose EXIF orientation is ignored, as glTF requires; or
/// of a Radiance .hdr file, which gives `rgb9e5`. The texture has no name. `file` labels errors.
[[nodiscard]] Result<TextureAsset> import_texture(std::string_view bytes, std::string_view file,
                                                  const TextureOptions& options);

}  // namespace tw
