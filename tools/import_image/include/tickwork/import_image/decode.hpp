#pragma once

#include <string>
#include <string_view>

#include <tickwork/content/assets.hpp>
#include <tickwork/core/result.hpp>

namespace tw {

/// Reads a PNG or a JPEG, whichever the bytes are, as RGBA8 with no gamma applied. A JPEG is turned
/// as its EXIF data says. The image has no name. `file` labels errors.
[[nodiscard]] Result<ImageAsset> decode_image(std::string_view bytes, std::string_view file);

/// From 1, which is upright or no JPEG, to 8.
[[nodiscard]] int exif_orientation(std::string_view bytes);

/// What `read_cooked_image` reads: compact, and exact.
[[nodiscard]] std::string write_cooked_image(const ImageAsset& image);

}  // namespace tw
