#pragma once

#include <cstddef>

#include "device.hpp"
#include "host_buffer.hpp"

namespace tw::gpu {

/// What one of the frames in flight has to itself.
class Frame {
public:
  Frame(const Device& device, std::size_t index);

  /// Until the GPU has finished what was last submitted. Only then may the frame be used again.
  void wait() const;
  [[nodiscard]] VkCommandBuffer begin();
  /// With a semaphore to `signal`, it also waits for `image_ready`.
  void submit(VkSemaphore signal);

  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] VkSemaphore image_ready() const { return image_ready_.get(); }

  HostBuffer quads;
  HostBuffer uploads;

private:
  const Device* device_;
  std::size_t index_;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkFence> finished_;
  Owned<VkSemaphore> image_ready_;
  bool submitted_ = false;
};

}  // namespace tw::gpu
