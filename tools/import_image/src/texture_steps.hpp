#pragma once

#include <vector>

#include <tickwork/import_image/texture.hpp>

namespace tw {

/// These take and give `rgba8`.
void add_mips_for(const TextureOptions& options, std::vector<TextureMip>& mips);
[[nodiscard]] bool is_opaque(const TextureMip& mip);
void make_opaque(TextureMip& mip);
/// Gives each clear texel the colour of its neighbours, so that filtering draws no dark fringe.
void bleed_into_clear_texels(TextureMip& mip);

[[nodiscard]] TextureMip compress_mip(const TextureMip& mip, TextureFormat format,
                                      bool best_quality);

}  // namespace tw
