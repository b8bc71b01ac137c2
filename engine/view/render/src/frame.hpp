#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "descriptors.hpp"
#include "device.hpp"
#include "host_buffer.hpp"

namespace tw::gpu {

/// What one of the frames in flight has to itself.
class Frame {
public:
  explicit Frame(const Device& device);

  /// Until the GPU has finished what was last submitted. Only then may the frame be used again.
  void wait() const;
  /// After `wait`: frees what the last use of this frame held.
  void recycle();
  [[nodiscard]] VkCommandBuffer begin();
  /// With a semaphore to `signal`, it also waits for `image_ready`.
  void submit(VkSemaphore signal);

  /// Copies data to where this frame's shaders, draws and copies can read it.
  [[nodiscard]] BufferRange put_bytes(std::span<const std::byte> bytes);
  template <class Items>
  [[nodiscard]] BufferRange put(const Items& items) {
    return put_bytes(std::as_bytes(std::span(items)));
  }
  /// Keeps something alive until the GPU has finished this frame.
  void retire(std::shared_ptr<void> resource) { retired_.push_back(std::move(resource)); }
  /// Replaces the buffer if it is missing or too small, and then gives true.
  bool grow(std::shared_ptr<Buffer>& buffer, std::size_t size_bytes, VkBufferUsageFlags usage);

  [[nodiscard]] VkSemaphore image_ready() const { return image_ready_.get(); }

  HostBuffer quads;
  HostBuffer uploads;
  DescriptorPool descriptors;

private:
  const Device* device_;
  std::shared_ptr<HostBuffer> data_;
  std::size_t data_used_bytes_ = 0;
  std::vector<std::shared_ptr<void>> retired_;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkFence> finished_;
  Owned<VkSemaphore> image_ready_;
  bool submitted_ = false;
};

}  // namespace tw::gpu
