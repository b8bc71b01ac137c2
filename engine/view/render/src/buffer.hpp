#pragma once

#include <cstddef>

#include "access.hpp"
#include "device.hpp"

namespace tw::gpu {

/// Part of a buffer.
struct BufferRange {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset = 0;
  VkDeviceSize size_bytes = VK_WHOLE_SIZE;
};

/// The strictest alignment that Vulkan lets a device ask of a range.
inline constexpr std::size_t range_alignment = 256;

[[nodiscard]] constexpr std::size_t aligned_for_range(std::size_t offset) {
  return (offset + range_alignment - 1) / range_alignment * range_alignment;
}

/// A buffer in the GPU's own memory. Like an image, it remembers its last use.
class Buffer {
public:
  Buffer(const Device& device, std::size_t size_bytes, VkBufferUsageFlags usage);

  void prepare_for(VkCommandBuffer commands, Use next);

  [[nodiscard]] VkBuffer get() const { return buffer_.get(); }
  [[nodiscard]] std::size_t size_bytes() const { return size_bytes_; }
  [[nodiscard]] BufferRange whole() const { return {get()}; }
  /// 0 unless its usage asked for one.
  [[nodiscard]] VkDeviceAddress address() const { return address_; }

private:
  Memory memory_;
  Owned<VkBuffer> buffer_;
  std::size_t size_bytes_;
  VkDeviceAddress address_ = 0;
  Use last_use_ = Use::none;
};

}  // namespace tw::gpu
