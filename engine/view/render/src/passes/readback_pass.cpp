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
    memory_barrier(commands, access_of(Use::copy_into), host_reading);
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
