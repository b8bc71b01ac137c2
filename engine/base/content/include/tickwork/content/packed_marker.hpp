#pragma once

#include <string_view>

namespace tw {

/// A `Content` that was read from packs has one empty `StoredAsset` of this kind.
inline constexpr std::string_view packed_marker_kind = "tw:packed";

}  // namespace tw
