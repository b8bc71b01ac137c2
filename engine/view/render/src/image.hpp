#pragma once

#include <cstdint>

#include "device.hpp"

namespace tw::gpu {

/// What a pass does with an image.
enum class Use : std::uint8_t {
  none,       ///< The image is new.
  acquired,   ///< It has just come from the swapchain.
  draw_over,  ///< Draws every pixel, so nothing earlier matters.
  draw_onto,  ///< Draws on top of what is there.
  sample,
  copy_from,
  copy_into,
  present,
};

[[nodiscard]] bool writes(Use use);

struct ImageShape {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
  std::uint32_t array_layers = 0;  ///< 0 for an image that is not an array.

  bool operator==(const ImageShape&) const = default;
};

/// An image with its view. It remembers its last use, from one frame to the next too.
class Image {
public:
  Image(const Device& device, const ImageShape& shape, VkImageUsageFlags usage);
  /// Borrows an image of a swapchain.
  Image(const Device& device, const ImageShape& shape, VkImage borrowed);

  /// Records the barrier that `next` needs after the last use, if it needs one.
  void prepare_for(VkCommandBuffer commands, Use next);
  void mark_acquired() { last_use_ = Use::acquired; }

  [[nodiscard]] VkImage get() const { return image_; }
  [[nodiscard]] VkImageView view() const { return view_.get(); }
  [[nodiscard]] const ImageShape& shape() const { return shape_; }

private:
  void make_view(const Device& device);

  ImageShape shape_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> owned_;
  VkImage image_ = VK_NULL_HANDLE;
  Owned<VkImageView> view_;
  Use last_use_ = Use::none;
};

}  // namespace tw::gpu
