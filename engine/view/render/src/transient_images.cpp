#include "transient_images.hpp"

#include <algorithm>

namespace tw::gpu {
namespace {

VkImageUsageFlags usage_for(const ImageShape& shape) {
  if (shape.format == depth_format) {
    return VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  }
  return VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
         VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
}

}  // namespace

std::vector<Image*> TransientImages::provide(const std::vector<ImageShape>& shapes) {
  ++frame_;
  images_.remove_if([&](const Kept& kept) { return kept.last_frame + frames_in_flight < frame_; });
  std::vector<Image*> provided;
  for (const ImageShape& shape : shapes) {
    auto found = std::ranges::find_if(images_, [&](const Kept& kept) {
      return kept.last_frame != frame_ && kept.image.shape() == shape;
    });
    if (found == images_.end()) {
      found = images_.insert(found, {Image(device_, shape, usage_for(shape))});
    }
    found->last_frame = frame_;
    provided.push_back(&found->image);
  }
  return provided;
}

}  // namespace tw::gpu
