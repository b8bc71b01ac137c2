#pragma once

#include <tickwork/model_asset/model_asset.hpp>

namespace tw::detail {

/// Whether every index and range in it is one that may be followed.
[[nodiscard]] bool is_sound(const ModelAsset& model);

}  // namespace tw::detail
