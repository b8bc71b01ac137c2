#include "scene/texture_store.hpp"

#include <algorithm>
#include <cstring>

#include <tickwork/core/text.hpp>

namespace tw::gpu {
namespace {

VkFormat format_of(const TextureAsset& texture) {
  switch (texture.format) {
    case TextureFormat::rgba8:
      break;
    case TextureFormat::bc1:
      return texture.srgb ? VK_FORMAT_BC1_RGB_SRGB_BLOCK : VK_FORMAT_BC1_RGB_UNORM_BLOCK;
    case TextureFormat::bc3:
      return texture.srgb ? VK_FORMAT_BC3_SRGB_BLOCK : VK_FORMAT_BC3_UNORM_BLOCK;
    case TextureFormat::bc5:
      return VK_FORMAT_BC5_UNORM_BLOCK;
    case TextureFormat::rgb9e5:
      return VK_FORMAT_E5B9G9R9_UFLOAT_PACK32;
  }
  return texture.srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
}

}  // namespace

const Image& TextureStore::get(Name name) {
  if (const auto found = images_.find(name); found != images_.end()) return found->second;
  const TextureAsset white{.mips = {{1, 1, {255, 255, 255, 255}}}};
  const TextureAsset* texture = name.empty() ? &white : content_.find<TextureAsset>(name);
  if (texture == nullptr) {
    throw Error{{.code = "render.unknown_texture",
                 .message = concat({"the project has no texture '", name, "'"}),
                 .remedy = content_.suggest(TextureAsset::kind, name.text())}};
  }
  // A software device would decode a block for every texel that it reads.
  const bool as_it_is = !is_block_compressed(texture->format) ||
                        (device_.features().block_compression && !device_.is_software());
  return images_.emplace(name, as_it_is ? load(*texture) : load(decompress(*texture)))
      .first->second;
}

Image TextureStore::load(const TextureAsset& texture) {
  std::span<const TextureMip> mips = texture.mips;
  const auto limit = static_cast<int>(device_.limits().maxImageDimension2D);
  while (!mips.empty() && std::max(mips[0].width, mips[0].height) > limit) mips = mips.subspan(1);
  if (mips.empty()) {
    throw Error{{.code = "render.image_too_large",
                 .message = concat({"the texture '", texture.name, "' is larger than the ", limit,
                                    " pixels that '", device_.name(), "' can draw"}),
                 .remedy = "Make it smaller, or give it mipmaps."}};
  }
  std::vector<VkBufferImageCopy> copies;
  std::size_t size_bytes = 0;
  for (const TextureMip& mip : mips) {
    const auto level = static_cast<std::uint32_t>(copies.size());
    copies.push_back({.bufferOffset = size_bytes,
                      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                      .imageExtent = {static_cast<std::uint32_t>(mip.width),
                                      static_cast<std::uint32_t>(mip.height), 1}});
    size_bytes += mip.bytes.size();
  }
  HostBuffer& staging = loader_.stage(size_bytes);
  for (std::size_t level = 0; level < mips.size(); ++level) {
    std::memcpy(staging.reserve(0) + copies[level].bufferOffset, mips[level].bytes.data(),
                mips[level].bytes.size());
  }

  const ImageShape shape{.width = copies[0].imageExtent.width,
                         .height = copies[0].imageExtent.height,
                         .format = format_of(texture),
                         .mips = static_cast<std::uint32_t>(mips.size())};
  Image image(device_, shape, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  VkCommandBuffer commands = loader_.commands();
  image.prepare_for(commands, Use::copy_into);
  vkCmdCopyBufferToImage(commands, staging.get(), image.get(), VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                         shape.mips, copies.data());
  image.prepare_for(commands, Use::sample);
  return image;
}

}  // namespace tw::gpu
