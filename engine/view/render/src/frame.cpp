#include "frame.hpp"

namespace tw::gpu {

Frame::Frame(const Device& device, std::size_t index)
    : quads(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      uploads(device, VK_BUFFER_USAGE_TRANSFER_SRC_BIT),
      device_(&device),
      index_(index),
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
