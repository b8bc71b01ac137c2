#include "image.hpp"

#include <algorithm>

namespace tw::gpu {
namespace {

VkImageSubresourceRange whole_image(const ImageShape& shape) {
  const VkImageAspectFlags aspect =
      shape.format == depth_format ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  return {aspect, 0, shape.mips, 0, std::max(shape.array_layers, 1U)};
}

}  // namespace

Image::Image(const Device& device, const ImageShape& shape, VkImageUsageFlags usage)
    : shape_(shape) {
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = shape.format,
                               .extent = {shape.width, shape.height, 1},
                               .mipLevels = shape.mips,
                               .arrayLayers = std::max(shape.array_layers, 1U),
                               .samples = static_cast<VkSampleCountFlagBits>(shape.samples),
                               .usage = usage};
  owned_ = {device.get(), vkCreateImage, vkDestroyImage, info, "make an image"};
  image_ = owned_.get();
  memory_ = device.memory().bind(image_);
  make_view(device);
}

Image::Image(const Device& device, const ImageShape& shape, VkImage borrowed)
    : shape_(shape), image_(borrowed) {
  make_view(device);
}

void Image::make_view(const Device& device) {
  const VkImageViewCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = image_,
      .viewType = shape_.array_layers == 0 ? VK_IMAGE_VIEW_TYPE_2D : VK_IMAGE_VIEW_TYPE_2D_ARRAY,
      .format = shape_.format,
      .subresourceRange = whole_image(shape_)};
  view_ = {device.get(), vkCreateImageView, vkDestroyImageView, info, "make an image view"};
}

void Image::prepare_for(VkCommandBuffer commands, Use next) {
  if (next == last_use_ && !writes(next)) return;
  const Access before = access_of(last_use_);
  const Access after = access_of(next);
  const VkImageMemoryBarrier2 barrier{
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
      .srcStageMask = before.stage,
      .srcAccessMask = writes(last_use_) ? before.access : VK_ACCESS_2_NONE,
      .dstStageMask = after.stage,
      .dstAccessMask = after.access,
      .oldLayout = replaces(next) ? VK_IMAGE_LAYOUT_UNDEFINED : before.layout,
      .newLayout = after.layout,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = image_,
      .subresourceRange = whole_image(shape_)};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .imageMemoryBarrierCount = 1,
                                    .pImageMemoryBarriers = &barrier};
  vkCmdPipelineBarrier2(commands, &dependency);
  last_use_ = next;
}

}  // namespace tw::gpu
