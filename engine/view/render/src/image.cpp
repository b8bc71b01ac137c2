#include "image.hpp"

#include <algorithm>

namespace tw::gpu {
namespace {

constexpr VkImageSubresourceRange whole_image{.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,
                                              .levelCount = VK_REMAINING_MIP_LEVELS,
                                              .layerCount = VK_REMAINING_ARRAY_LAYERS};

struct Access {
  VkPipelineStageFlags2 stage = VK_PIPELINE_STAGE_2_NONE;
  VkAccessFlags2 access = VK_ACCESS_2_NONE;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

Access access_of(Use use) {
  constexpr auto drawing = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
  switch (use) {
    case Use::none:
      break;
    case Use::acquired:
      return {.stage = drawing};
    case Use::draw_over:
    case Use::draw_onto:
      return {drawing,
              VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    case Use::sample:
      return {VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT,
              VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    case Use::copy_from:
      return {VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_READ_BIT,
              VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    case Use::copy_into:
      return {VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
              VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
    case Use::present:
      return {drawing, VK_ACCESS_2_NONE, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
  }
  return {};
}

}  // namespace

bool writes(Use use) {
  return use == Use::draw_over || use == Use::draw_onto || use == Use::copy_into;
}

Image::Image(const Device& device, const ImageShape& shape, VkImageUsageFlags usage)
    : shape_(shape) {
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = shape.format,
                               .extent = {shape.width, shape.height, 1},
                               .mipLevels = 1,
                               .arrayLayers = std::max(shape.array_layers, 1U),
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = usage};
  owned_ = {device.get(), vkCreateImage, vkDestroyImage, info, "make an image"};
  image_ = owned_.get();
  VkMemoryRequirements requirements{};
  vkGetImageMemoryRequirements(device.get(), image_, &requirements);
  memory_ = device.allocate(requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindImageMemory(device.get(), image_, memory_.get(), 0), "bind an image");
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
      .subresourceRange = whole_image};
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
      .oldLayout = next == Use::draw_over ? VK_IMAGE_LAYOUT_UNDEFINED : before.layout,
      .newLayout = after.layout,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = image_,
      .subresourceRange = whole_image};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .imageMemoryBarrierCount = 1,
                                    .pImageMemoryBarriers = &barrier};
  vkCmdPipelineBarrier2(commands, &dependency);
  last_use_ = next;
}

}  // namespace tw::gpu
