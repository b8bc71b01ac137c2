#pragma once

#include <cstdint>
#include <vector>

#include <tickwork/content/assets.hpp>

namespace tw {

/// A part of an image, averaged down to `size`, with straight alpha.
[[nodiscard]] std::vector<std::uint8_t> reduce_pixels(const ImageAsset& image, IVec2 first,
                                                      IVec2 source_size, IVec2 size);

}  // namespace tw
