#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tickwork/math/vec.hpp>

namespace tw {

struct AtlasLayout {
  IVec2 size;
  std::vector<IVec2> corners;
};

/// Places rectangles of these sizes in a small one, or gives nothing if they need more than
/// `max_texture_side` a side.
[[nodiscard]] std::optional<AtlasLayout> lay_out_atlas(std::span<const IVec2> sizes);

}  // namespace tw
