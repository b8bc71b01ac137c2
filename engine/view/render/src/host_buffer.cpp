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
  VkMemoryRequirements requirements{};
  vkGetBufferMemoryRequirements(device, buffer.get(), &requirements);
  const bool cpu_reads = (usage_ & VK_BUFFER_USAGE_TRANSFER_DST_BIT) != 0;
  auto memory = device_->allocate(
      requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
      cpu_reads ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0);
  check(vkBindBufferMemory(device, buffer.get(), memory.get(), 0), "bind a buffer");
  void* mapped = nullptr;
  check(vkMapMemory(device, memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");

  buffer_ = std::move(buffer);
  memory_ = std::move(memory);
  bytes_ = static_cast<std::byte*>(mapped);
  size_bytes_ = info.size;
  return bytes_;
}

}  // namespace tw::gpu
