#pragma once

#include <cstddef>

#include "device.hpp"

namespace tw::gpu {

/// A buffer that both the CPU and the GPU can reach, and that grows on demand.
class HostBuffer {
public:
  HostBuffer(const Device& device, VkBufferUsageFlags usage) : device_(&device), usage_(usage) {}

  /// Growing loses the contents, so call it only while the GPU is not using the buffer.
  std::byte* reserve(std::size_t size_bytes);

  [[nodiscard]] VkBuffer get() const { return buffer_.get(); }
  [[nodiscard]] const std::byte* bytes() const { return bytes_; }
  [[nodiscard]] std::size_t size_bytes() const { return size_bytes_; }

private:
  const Device* device_;
  VkBufferUsageFlags usage_;
  Memory memory_;
  Owned<VkBuffer> buffer_;
  std::byte* bytes_ = nullptr;
  std::size_t size_bytes_ = 0;
};

}  // namespace tw::gpu
