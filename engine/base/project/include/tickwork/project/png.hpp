#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include <tickwork/content/assets.hpp>
#include <tickwork/core/result.hpp>

namespace tw {

inline constexpr int max_image_side = 8192;

/// Reads any kind of PNG as RGBA8, applying no gamma. The image has no name. `file` labels errors.
[[nodiscard]] Result<ImageAsset> decode_png(std::span<const std::byte> bytes,
                                            std::string_view file);

}  // namespace tw
