#include "passes/atlas_pass.hpp"

#include <cstring>
#include <span>
#include <vector>

#include <tickwork/core/text.hpp>

namespace tw::gpu {
namespace {

std::vector<VkBufferImageCopy> stage_entries(HostBuffer& staging,
                                             std::span<const Atlas::Entry> entries) {
  std::size_t size_bytes = 0;
  for (const Atlas::Entry& entry : entries) size_bytes += entry.pixels.size();
  std::byte* const bytes = staging.reserve(size_bytes);
  std::vector<VkBufferImageCopy> copies;
  std::size_t offset = 0;
  for (const auto& [region, pixels] : entries) {
    std::memcpy(bytes + offset, pixels.data(), pixels.size());
    copies.push_back({.bufferOffset = offset,
                      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, region.page, 1},
                      .imageOffset = {region.x, region.y, 0},
                      .imageExtent = {region.width, region.height, 1}});
    offset += pixels.size();
  }
  return copies;
}

}  // namespace

Image& AtlasPass::image_for(const Atlas& atlas) {
  const auto side = static_cast<std::uint32_t>(atlas.side());
  const ImageShape shape{.width = side,
                         .height = side,
                         .array_layers = static_cast<std::uint32_t>(atlas.page_count())};
  if (std::exchange(generation_, atlas.generation()) != atlas.generation()) sent_count_ = 0;
  if (image_ && image_->shape() == shape) return *image_;
  if (const std::uint32_t limit = device_.limits().maxImageDimension2D; side > limit) {
    throw Error{{.code = "render.image_too_large",
                 .message = concat({"an image is larger than the ", limit, " pixels that '",
                                    device_.name(), "' can draw"}),
                 .remedy = "Cut the image into smaller ones."}};
  }
  device_.wait_idle();
  sent_count_ = 0;
  return image_.emplace(device_, shape,
                        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
}

ImageId AtlasPass::add_to(RenderGraph& graph, Frame& frame, const Atlas& atlas) {
  const ImageId id = graph.import(image_for(atlas));
  const auto fresh = atlas.entries().subspan(sent_count_);
  if (fresh.empty()) return id;
  graph.add(
      {.name = "atlas",
       .needs = {{id, Use::copy_into}},
       .record = [this, id, &frame, fresh](VkCommandBuffer commands, const RenderGraph& images) {
         const auto copies = stage_entries(frame.uploads, fresh);
         vkCmdCopyBufferToImage(commands, frame.uploads.get(), images.image(id).get(),
                                VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                static_cast<std::uint32_t>(copies.size()), copies.data());
         sent_count_ += fresh.size();
       }});
  return id;
}

}  // namespace tw::gpu
