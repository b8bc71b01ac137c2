#include "passes/readback_pass.hpp"

#include <cstring>

namespace tw::gpu {

void ReadbackPass::add_to(RenderGraph& graph, ImageId source) {
  shape_ = graph.shape(source);
  buffer_.reserve(size_bytes());
  const auto record = [this, source](VkCommandBuffer commands, const RenderGraph& images) {
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {shape_.width, shape_.height, 1}};
    vkCmdCopyImageToBuffer(commands, images.image(source).get(),
                           VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer_.get(), 1, &copy);
    const VkMemoryBarrier2 for_the_cpu{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                       .srcStageMask = VK_PIPELINE_STAGE_2_COPY_BIT,
                                       .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                       .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT,
                                       .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT};
    const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                      .memoryBarrierCount = 1,
                                      .pMemoryBarriers = &for_the_cpu};
    vkCmdPipelineBarrier2(commands, &dependency);
  };
  graph.add({.name = "readback",
             .needs = {{source, Use::copy_from}},
             .record = record,
             .has_side_effect = true});
}

ImageAsset ReadbackPass::image() const {
  ImageAsset image{.width = static_cast<int>(shape_.width),
                   .height = static_cast<int>(shape_.height)};
  image.pixels.resize(size_bytes());
  std::memcpy(image.pixels.data(), buffer_.bytes(), size_bytes());
  return image;
}

}  // namespace tw::gpu
