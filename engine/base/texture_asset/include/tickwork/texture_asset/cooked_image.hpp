#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/content/assets.hpp>
#include <tickwork/core/result.hpp>

namespace tw {

/// A cooked image is four varints (this version, the width, the height and a `PixelFilter`), and
/// then its filtered pixels as a zlib stream. Only tools write one: see `write_cooked_image`.
inline constexpr unsigned cooked_image_version = 1;

enum class PixelFilter : std::uint8_t {
  none,
  left,  ///< Each byte is stored less the same channel of the pixel before.
};

[[nodiscard]] Result<ImageAsset> read_cooked_image(Name name, std::string_view bytes);

}  // namespace tw
