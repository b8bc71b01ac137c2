#include "host_buffer.hpp"

#include <algorithm>
#include <bit>

namespace tw::gpu {

std::byte* HostBuffer::reserve(std::size_t size_bytes) {
  if (bytes_ != nullptr && size_bytes <= size_bytes_) return bytes_;
  constexpr std::size_t smallest_bytes = 65536;
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = std::bit_ceil(std::max(size_bytes, smallest_bytes)),
                                .usage = usage_};
  VkDevice device = device_->get();
  Owned<VkBuffer> buffer(device, vkCreateBuffer, vkDestroyBuffer, info, "make a buffer");
  const bool cpu_reads = (usage_ & VK_BUFFER_USAGE_TRANSFER_DST_BIT) != 0;
  Memory memory =
      device_->memory().bind(buffer.get(), cpu_reads ? Reach::cpu_reads : Reach::cpu_writes);
  buffer_ = std::move(buffer);
  memory_ = std::move(memory);
  bytes_ = device_->memory().bytes_of(memory_);
  size_bytes_ = info.size;
  return bytes_;
}

}  // namespace tw::gpu
