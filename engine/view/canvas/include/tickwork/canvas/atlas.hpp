#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tw {

/// Texels of one page.
struct AtlasRegion {
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;
  std::uint16_t page = 0;
};

/// Packs every image and glyph into square pages of one size, so that one draw call can use them
/// all. Pages grow in size and number, and a region stays valid until `clear`.
class Atlas {
public:
  static constexpr int max_side = 16384;
  static constexpr int max_pages = 256;

  struct Entry {
    AtlasRegion region;
    std::vector<std::uint8_t> pixels;  ///< RGBA8, premultiplied by alpha.
  };

  Atlas();

  /// Faults if the image is empty or larger than `max_side`, or the atlas is full.
  AtlasRegion add(int width, int height, std::vector<std::uint8_t> premultiplied_pixels);
  void clear();

  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] int page_count() const { return static_cast<int>(page_heights_.size()); }
  /// Oldest first, so a renderer uploads only those past the ones that it has.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  /// Changes with each `clear`, and no two atlases share one.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

private:
  struct Shelf {
    int page = 0;
    int y = 0;
    int height = 0;
    int used_width = 0;
  };

  Shelf& shelf_for(int width, int height);

  std::vector<Entry> entries_;
  std::vector<Shelf> shelves_;
  std::vector<int> page_heights_;
  int side_ = 0;
  std::uint64_t generation_ = 0;
};

}  // namespace tw
