#include <algorithm>

#include <tickwork/core/bytes.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

#include "damaged.hpp"

namespace tw {
namespace {

constexpr unsigned cooked_texture_version = 1;

}  // namespace

std::string write_cooked(const TextureAsset& texture) {
  std::string out;
  put_varint(out, cooked_texture_version);
  put_varint(out, static_cast<unsigned>(texture.format));
  put_varint(out, texture.srgb ? 1 : 0);
  put_varint(out, static_cast<unsigned>(texture.width()));
  put_varint(out, static_cast<unsigned>(texture.height()));
  for (const TextureMip& mip : texture.mips) put_array(out, mip.bytes);
  return out;
}

Result<TextureAsset> read_cooked_texture(Name name, std::string_view bytes) {
  ByteCursor in(bytes);
  if (in.varint() != cooked_texture_version) in.refuse();
  TextureAsset texture{.name = name};
  texture.format =
      static_cast<TextureFormat>(in.varint(static_cast<unsigned>(TextureFormat::rgb9e5)));
  texture.srgb = in.varint(1) != 0;
  auto width = static_cast<int>(in.varint(max_texture_side));
  auto height = static_cast<int>(in.varint(max_texture_side));
  if (width == 0 || height == 0) in.refuse();
  while (!in.rest().empty()) {
    texture.mips.push_back({width, height, in.array<std::uint8_t>()});
    const bool fits =
        texture.mips.back().bytes.size() == mip_size_bytes(texture.format, width, height);
    if (!fits || (width == 1 && height == 1 && !in.rest().empty())) in.refuse();
    width = std::max(width / 2, 1);
    height = std::max(height / 2, 1);
  }
  if (!in.ok() || texture.mips.empty()) return damaged_pixels("texture", name);
  return texture;
}

}  // namespace tw
