#include "frame.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tw::gpu {

Frame::Frame(const Device& device)
    : quads(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      uploads(device, VK_BUFFER_USAGE_TRANSFER_SRC_BIT),
      descriptors(device),
      device_(&device),
      image_ready_(device.make_semaphore()) {
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                     .queueFamilyIndex = device.queue_family()};
  pool_ = {device.get(), vkCreateCommandPool, vkDestroyCommandPool, pool, "pool commands"};
  const VkCommandBufferAllocateInfo commands{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = pool_.get(),
      .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(device.get(), &commands, &commands_), "allocate commands");
  const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  finished_ = {device.get(), vkCreateFence, vkDestroyFence, fence, "make a fence"};
}

void Frame::wait() const {
  if (!submitted_) return;
  check(vkWaitForFences(device_->get(), 1, finished_.address(), VK_TRUE, UINT64_MAX),
        "finish a frame");
}

void Frame::recycle() {
  descriptors.reset();
  retired_.clear();
  data_used_bytes_ = 0;
}

BufferRange Frame::put_bytes(std::span<const std::byte> bytes) {
  // A descriptor's range cannot be empty.
  const std::size_t size_bytes = std::max(bytes.size(), std::size_t{64});
  if (!data_ || data_used_bytes_ + size_bytes > data_->size_bytes()) {
    retire(std::move(data_));
    data_ = std::make_shared<HostBuffer>(
        *device_, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    data_->reserve(std::exchange(data_used_bytes_, 0) + size_bytes);
  }
  const std::size_t offset = data_used_bytes_;
  if (!bytes.empty()) std::memcpy(data_->reserve(0) + offset, bytes.data(), bytes.size());
  data_used_bytes_ = aligned_for_range(offset + size_bytes);
  return {data_->get(), offset, size_bytes};
}

bool Frame::grow(std::shared_ptr<Buffer>& buffer, std::size_t size_bytes,
                 VkBufferUsageFlags usage) {
  if (buffer && buffer->size_bytes() >= size_bytes) return false;
  retire(std::move(buffer));
  buffer = std::make_shared<Buffer>(*device_, std::bit_ceil(std::max(size_bytes, range_alignment)),
                                    usage);
  return true;
}

VkCommandBuffer Frame::begin() {
  check(vkResetCommandPool(device_->get(), pool_.get(), 0), "reset commands");
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(commands_, &info), "begin commands");
  return commands_;
}

void Frame::submit(VkSemaphore signal) {
  check(vkEndCommandBuffer(commands_), "end commands");
  const VkCommandBufferSubmitInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                           .commandBuffer = commands_};
  const VkSemaphoreSubmitInfo before{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                     .semaphore = image_ready_.get(),
                                     .stageMask = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT};
  VkSemaphoreSubmitInfo after = before;
  after.semaphore = signal;
  const std::uint32_t semaphore_count = signal != VK_NULL_HANDLE ? 1 : 0;
  const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                           .waitSemaphoreInfoCount = semaphore_count,
                           .pWaitSemaphoreInfos = &before,
                           .commandBufferInfoCount = 1,
                           .pCommandBufferInfos = &commands,
                           .signalSemaphoreInfoCount = semaphore_count,
                           .pSignalSemaphoreInfos = &after};
  submitted_ = false;
  check(vkResetFences(device_->get(), 1, finished_.address()), "reset a fence");
  check(vkQueueSubmit2(device_->queue(), 1, &info, finished_.get()), "submit a frame");
  submitted_ = true;
}

}  // namespace tw::gpu
