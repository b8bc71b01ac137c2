#include "reduce.hpp"

#include <tickwork/texture_asset/srgb.hpp>

namespace tw {
namespace {

/// The texels along one axis that one texel of the result covers. In units in which a texel of the
/// source is `size` long, and one of the result `source_size`.
struct Cover {
  int start;
  int source_size;
  int size;

  [[nodiscard]] int first() const { return start / size; }
  [[nodiscard]] int last() const { return (start + source_size - 1) / size; }
  [[nodiscard]] float weight(int texel) const {
    const int shared = min((texel + 1) * size, start + source_size) - max(texel * size, start);
    return static_cast<float>(shared) / static_cast<float>(source_size);
  }
};

}  // namespace

std::vector<std::uint8_t> reduce_pixels(const ImageAsset& image, IVec2 first, IVec2 source_size,
                                        IVec2 size) {
  std::vector<std::uint8_t> pixels(std::size_t{4} * size.x * size.y);
  for (int index = 0; index < size.x * size.y; ++index) {
    const Cover columns{index % size.x * source_size.x, source_size.x, size.x};
    const Cover rows{index / size.x * source_size.y, source_size.y, size.y};
    ColorSum sum;
    for (int y = rows.first(); y <= rows.last(); ++y) {
      const std::uint8_t* row =
          &image.pixels[std::size_t{4} * (((first.y + y) * image.width) + first.x)];
      for (int x = columns.first(); x <= columns.last(); ++x)
        sum.add(row + (std::size_t{4} * x), rows.weight(y) * columns.weight(x));
    }
    sum.write(&pixels[std::size_t{4} * index]);
  }
  return pixels;
}

}  // namespace tw
