#include "atlas_layout.hpp"

#include <algorithm>

#include <tickwork/texture_asset/texture_asset.hpp>

#ifndef __clang_analyzer__
#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#endif
// Its own sort is qsort, whose ties fall differently on each system.
#define STBRP_SORT(first, count, size_bytes, compare) \
  std::stable_sort(first, (first) + (count), [](auto& a, auto& b) { return compare(&a, &b) < 0; })
#include <stb/stb_rect_pack.h>

namespace tw {
namespace {

std::optional<AtlasLayout> pack_within(std::span<const IVec2> sizes, int side) {
  std::vector<stbrp_rect> rects;
  for (const IVec2 size : sizes) rects.push_back({.w = size.x, .h = size.y});
  std::vector<stbrp_node> nodes(static_cast<std::size_t>(side));
  stbrp_context context{};
  stbrp_init_target(&context, side, side, nodes.data(), side);
  if (stbrp_pack_rects(&context, rects.data(), static_cast<int>(rects.size())) == 0)
    return std::nullopt;
  AtlasLayout layout;
  for (const stbrp_rect& rect : rects) {
    layout.corners.push_back({rect.x, rect.y});
    layout.size = {max(layout.size.x, rect.x + rect.w), max(layout.size.y, rect.y + rect.h)};
  }
  return layout;
}

}  // namespace

std::optional<AtlasLayout> lay_out_atlas(std::span<const IVec2> sizes) {
  for (int side = 16; side <= max_texture_side; side *= 2) {
    if (std::optional<AtlasLayout> layout = pack_within(sizes, side)) return layout;
  }
  return std::nullopt;
}

}  // namespace tw
