#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tickwork/texture_asset/texture_asset.hpp>

namespace tw {

/// The texels along one axis that a texel of the next mip covers: three if the size is odd.
struct BoxTaps {
  std::size_t first = 0;
  std::size_t count = 1;
  std::array<float, 3> weights{1, 0, 0};
};

inline BoxTaps box_taps(int size, int index) {
  const std::size_t first = std::size_t{2} * index;
  if (size == 1) return {};
  if (size % 2 == 0) return {first, 2, {0.5F, 0.5F, 0}};
  const int half = size / 2;
  const auto share = [&](int part) { return static_cast<float>(part) / static_cast<float>(size); };
  return {first, 3, {share(half - index), share(half), share(index + 1)}};
}

/// The next mip of one with four bytes a texel. A `Sum` has `add(texel, weight)` and
/// `write(texel)`.
template <class Sum>
TextureMip halve(const TextureMip& mip) {
  TextureMip next{std::max(mip.width / 2, 1), std::max(mip.height / 2, 1), {}};
  next.bytes.resize(mip_size_bytes(TextureFormat::rgba8, next.width, next.height));
  std::uint8_t* out = next.bytes.data();
  for (int y = 0; y < next.height; ++y) {
    const BoxTaps rows = box_taps(mip.height, y);
    for (int x = 0; x < next.width; ++x, out += 4) {
      const BoxTaps columns = box_taps(mip.width, x);
      Sum sum;
      for (std::size_t row = 0; row < rows.count; ++row) {
        const std::uint8_t* texel =
            &mip.bytes[4 * (((rows.first + row) * mip.width) + columns.first)];
        for (std::size_t column = 0; column < columns.count; ++column)
          sum.add(texel + (4 * column), rows.weights[row] * columns.weights[column]);
      }
      sum.write(out);
    }
  }
  return next;
}

template <class Sum>
void add_mips(std::vector<TextureMip>& mips) {
  while (mips.back().width > 1 || mips.back().height > 1) mips.push_back(halve<Sum>(mips.back()));
}

}  // namespace tw
