#include <array>
#include <cstring>

#include <tickwork/math/vec.hpp>
#include <tickwork/texture_asset/srgb.hpp>

#include "box_filter.hpp"
#include "texture_steps.hpp"

namespace tw {
namespace {

std::uint8_t nearest_byte(float value) {
  return static_cast<std::uint8_t>(clamp(value + 0.5F, 0.0F, 255.0F));
}

struct DataSum {
  std::array<float, 4> total{};

  void add(const std::uint8_t* texel, float weight) {
    for (std::size_t channel = 0; channel < 4; ++channel)
      total[channel] += static_cast<float>(texel[channel]) * weight;
  }
  void write(std::uint8_t* texel) const {
    for (std::size_t channel = 0; channel < 4; ++channel)
      texel[channel] = nearest_byte(total[channel]);
  }
};

struct NormalSum : DataSum {
  void write(std::uint8_t* texel) const {
    constexpr float zero = 127.5F;
    const Vec3 mean{total[0] - zero, total[1] - zero, total[2] - zero};
    const Vec3 normal = length_squared(mean) > 1 ? normalize(mean) : Vec3{0, 0, 1};
    texel[0] = nearest_byte((normal.x + 1) * zero);
    texel[1] = nearest_byte((normal.y + 1) * zero);
    texel[2] = nearest_byte((normal.z + 1) * zero);
    texel[3] = nearest_byte(total[3]);
  }
};

using AlphaCounts = std::array<std::size_t, 256>;

/// For each alpha, how many texels have at least that.
AlphaCounts count_from_top(const TextureMip& mip) {
  AlphaCounts counts{};
  for (std::size_t index = 3; index < mip.bytes.size(); index += 4) ++counts[mip.bytes[index]];
  for (std::size_t alpha = 255; alpha > 0; --alpha) counts[alpha - 1] += counts[alpha];
  return counts;
}

/// Scales alpha so that the share of texels that pass is as near as it can be to `share`.
void keep_coverage(TextureMip& mip, std::size_t cutoff, double share) {
  const AlphaCounts counts = count_from_top(mip);
  const auto miss = [&](std::size_t alpha) {
    return abs((static_cast<double>(counts[alpha]) / static_cast<double>(counts[0])) - share);
  };
  std::size_t best = cutoff;
  for (std::size_t alpha = 255; alpha > 0; --alpha) {
    if (miss(alpha) < miss(best)) best = alpha;
  }
  for (std::size_t index = 3; index < mip.bytes.size(); index += 4)
    mip.bytes[index] =
        static_cast<std::uint8_t>(min<std::size_t>(mip.bytes[index] * cutoff / best, 255));
}

}  // namespace

void add_mips_for(const TextureOptions& options, std::vector<TextureMip>& mips) {
  if (options.role == TextureRole::color) add_mips<ColorSum>(mips);
  if (options.role == TextureRole::normal) add_mips<NormalSum>(mips);
  if (options.role == TextureRole::data) add_mips<DataSum>(mips);
  if (options.opaque || !(options.alpha_cutoff > 0)) return;
  const auto cutoff =
      static_cast<std::size_t>(clamp(ceil_to_int(options.alpha_cutoff * 255), 1, 255));
  const AlphaCounts counts = count_from_top(mips.front());
  const double share = static_cast<double>(counts[cutoff]) / static_cast<double>(counts[0]);
  for (std::size_t level = 1; level < mips.size(); ++level)
    keep_coverage(mips[level], cutoff, share);
}

bool is_opaque(const TextureMip& mip) {
  for (std::size_t index = 3; index < mip.bytes.size(); index += 4) {
    if (mip.bytes[index] != 255) return false;
  }
  return true;
}

void make_opaque(TextureMip& mip) {
  for (std::size_t index = 3; index < mip.bytes.size(); index += 4) mip.bytes[index] = 255;
}

void bleed_into_clear_texels(TextureMip& mip) {
  const auto texel_at = [&](int x, int y) {
    return &mip.bytes[std::size_t{4} * ((y * mip.width) + x)];
  };
  for (int y = 0; y < mip.height; ++y) {
    for (int x = 0; x < mip.width; ++x) {
      if (texel_at(x, y)[3] != 0) continue;
      const std::uint8_t* strongest = texel_at(x, y);
      for (int row = max(y - 1, 0); row <= min(y + 1, mip.height - 1); ++row) {
        for (int column = max(x - 1, 0); column <= min(x + 1, mip.width - 1); ++column) {
          if (texel_at(column, row)[3] > strongest[3]) strongest = texel_at(column, row);
        }
      }
      std::memmove(texel_at(x, y), strongest, 3);
    }
  }
}

}  // namespace tw
