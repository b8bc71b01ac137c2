#include "buffer.hpp"

namespace tw::gpu {

Buffer::Buffer(const Device& device, std::size_t size_bytes, VkBufferUsageFlags usage)
    : size_bytes_(size_bytes) {
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size_bytes, .usage = usage};
  buffer_ = {device.get(), vkCreateBuffer, vkDestroyBuffer, info, "make a buffer"};
  memory_ = device.memory().bind(get(), Reach::gpu_only);
  if ((usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) == 0) return;
  const VkBufferDeviceAddressInfo which{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                        .buffer = get()};
  address_ = vkGetBufferDeviceAddress(device.get(), &which);
}

void Buffer::prepare_for(VkCommandBuffer commands, Use next) {
  const Use last = std::exchange(last_use_, next);
  if (last == Use::none || (next == last && !writes(next))) return;
  const Access before = access_of(last);
  const Access after = access_of(next);
  const VkBufferMemoryBarrier2 barrier{
      .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER_2,
      .srcStageMask = before.stage,
      .srcAccessMask = writes(last) ? before.access : VK_ACCESS_2_NONE,
      .dstStageMask = after.stage,
      .dstAccessMask = after.access,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .buffer = get(),
      .size = VK_WHOLE_SIZE};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .bufferMemoryBarrierCount = 1,
                                    .pBufferMemoryBarriers = &barrier};
  vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace tw::gpu
