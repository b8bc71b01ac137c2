#pragma once

#include <cstddef>
#include <memory>

#include "frame.hpp"

namespace tw::gpu {

/// Records the copies that bring assets to the GPU, apart from any frame, and waits for them. What
/// it has loaded needs no barrier afterwards, so no pass has to list every texture that it reads.
class Loader {
public:
  explicit Loader(const Device& device) : device_(device), work_(device) {}

  /// A buffer to copy from, which lasts until `finish`. Call it before `commands`, since it may
  /// finish earlier work to keep its memory down.
  [[nodiscard]] HostBuffer& stage(std::size_t size_bytes);
  [[nodiscard]] VkCommandBuffer commands();
  void keep_until_finished(std::shared_ptr<void> resource) { work_.retire(std::move(resource)); }
  void finish();

private:
  const Device& device_;
  Frame work_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  std::size_t staged_bytes_ = 0;
};

}  // namespace tw::gpu
