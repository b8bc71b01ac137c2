#include "scene/loader.hpp"

namespace tw::gpu {

HostBuffer& Loader::stage(std::size_t size_bytes) {
  constexpr std::size_t most_staged_bytes = std::size_t{64} << 20U;
  if (staged_bytes_ + size_bytes > most_staged_bytes) finish();
  const auto staging = std::make_shared<HostBuffer>(device_, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  staging->reserve(size_bytes);
  staged_bytes_ += staging->size_bytes();
  work_.retire(staging);
  return *staging;
}

VkCommandBuffer Loader::commands() {
  if (commands_ == VK_NULL_HANDLE) commands_ = work_.begin();
  return commands_;
}

void Loader::finish() {
  if (commands_ == VK_NULL_HANDLE) return;
  constexpr auto everywhere = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
  memory_barrier(std::exchange(commands_, VK_NULL_HANDLE),
                 {everywhere, VK_ACCESS_2_MEMORY_WRITE_BIT},
                 {everywhere, VK_ACCESS_2_MEMORY_READ_BIT});
  work_.submit(VK_NULL_HANDLE);
  work_.wait();
  work_.recycle();
  staged_bytes_ = 0;
}

}  // namespace tw::gpu
