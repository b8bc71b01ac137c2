#pragma once

#include <cstdint>

#include "access.hpp"
#include "device.hpp"

namespace tw::gpu {

inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

struct ImageShape {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
  std::uint32_t array_layers = 0;  ///< 0 for an image that is not an array.
  std::uint32_t mips = 1;
  std::uint32_t samples = 1;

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
  Memory memory_;
  Owned<VkImage> owned_;
  VkImage image_ = VK_NULL_HANDLE;
  Owned<VkImageView> view_;
  Use last_use_ = Use::none;
};

}  // namespace tw::gpu
