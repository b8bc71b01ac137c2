#pragma once

#include <tickwork/content/assets.hpp>
#include <tickwork/json/json.hpp>

namespace tw::inspection {

/// The answer to "picture". It is made smaller by the largest whole factor that leaves it at least
/// `width` pixels wide.
[[nodiscard]] Json describe_picture(const ImageAsset& image, int width);

}  // namespace tw::inspection
