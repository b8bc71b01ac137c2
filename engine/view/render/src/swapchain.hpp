#pragma once

#include <cstdint>
#include <vector>

#include "device.hpp"
#include "image.hpp"

namespace tw::gpu {

/// A window's images. It makes them again whenever the window has changed.
class Swapchain {
public:
  Swapchain(const Device& device, VkSurfaceKHR surface) : device_(device), surface_(surface) {}

  /// The image to draw next, which is ready once `signal` is. Null, with nothing signalled, while
  /// the window has no area or will not take a picture.
  [[nodiscard]] Image* acquire(VkExtent2D window_size, VkSemaphore signal);
  /// For the frame that draws the acquired image to signal.
  [[nodiscard]] VkSemaphore drawn() const { return drawn_[index_].get(); }
  void present();

private:
  [[nodiscard]] bool rebuild(VkExtent2D window_size);

  const Device& device_;
  VkSurfaceKHR surface_;
  Owned<VkSwapchainKHR> swapchain_;
  std::vector<Image> images_;
  std::vector<Owned<VkSemaphore>> drawn_;  // One for each image: presenting has no fence.
  VkExtent2D window_size_{};
  std::uint32_t index_ = 0;
  bool stale_ = true;
};

}  // namespace tw::gpu
