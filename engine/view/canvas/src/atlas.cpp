#include <algorithm>
#include <atomic>
#include <bit>

#include <tickwork/canvas/atlas.hpp>
#include <tickwork/core/fault.hpp>

namespace tw {
namespace {

constexpr int first_side = 1024;
/// Pages double up to this before a second one is started.
constexpr int roomy_side = 2048;

}  // namespace

Atlas::Atlas() { clear(); }

void Atlas::clear() {
  static std::atomic<std::uint64_t> generations;
  entries_.clear();
  shelves_.clear();
  page_heights_ = {0};
  side_ = first_side;
  generation_ = ++generations;
}

AtlasRegion Atlas::add(int width, int height, std::vector<std::uint8_t> premultiplied_pixels) {
  TW_ASSERT(std::min(width, height) > 0 && std::max(width, height) <= max_side, "an image is ",
            width, " by ", height);
  TW_ASSERT(premultiplied_pixels.size() == std::size_t{4} * width * height);
  const auto longest = static_cast<unsigned>(std::max(width, height));
  side_ = std::max(side_, static_cast<int>(std::bit_ceil(longest)));

  Shelf& shelf = shelf_for(width, height);
  const AtlasRegion region{.x = static_cast<std::uint16_t>(shelf.used_width),
                           .y = static_cast<std::uint16_t>(shelf.y),
                           .width = static_cast<std::uint16_t>(width),
                           .height = static_cast<std::uint16_t>(height),
                           .page = static_cast<std::uint16_t>(shelf.page)};
  shelf.used_width += width;
  entries_.push_back({region, std::move(premultiplied_pixels)});
  return region;
}

Atlas::Shelf& Atlas::shelf_for(int width, int height) {
  for (;;) {
    for (Shelf& shelf : shelves_) {
      const bool snug = height <= shelf.height && shelf.height <= height + (height / 2) + 4;
      if (snug && shelf.used_width + width <= side_) return shelf;
    }
    for (int page = 0; page < page_count(); ++page) {
      int& used_height = page_heights_[page];
      if (used_height + height > side_) continue;
      shelves_.push_back({.page = page, .y = used_height, .height = height});
      used_height += height;
      return shelves_.back();
    }
    if (side_ < roomy_side) {
      side_ *= 2;
    } else if (page_count() < max_pages) {
      page_heights_.push_back(0);
    } else {
      fail("atlas.full", {"the images drawn so far fill all ", max_pages, " pages of the atlas"},
           {"Use fewer or smaller images."});
    }
  }
}

}  // namespace tw
