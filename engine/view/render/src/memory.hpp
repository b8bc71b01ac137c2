#pragma once

#include <cstddef>
#include <memory>

#include "vulkan.hpp"

struct VmaAllocator_T;
struct VmaAllocation_T;

namespace tw::gpu {

struct FreeMemory {
  VmaAllocator_T* allocator = nullptr;
  void operator()(VmaAllocation_T* allocation) const;
};
using Memory = std::unique_ptr<VmaAllocation_T, FreeMemory>;

enum class Reach : std::uint8_t { gpu_only, cpu_writes, cpu_reads };

/// Gives out parts of a few large blocks, since a device may allow only 4,096 allocations.
class MemoryPool {
public:
  MemoryPool(VkInstance instance, VkPhysicalDevice physical, VkDevice device, bool has_addresses);
  ~MemoryPool();
  MemoryPool(const MemoryPool&) = delete;
  MemoryPool& operator=(const MemoryPool&) = delete;

  [[nodiscard]] Memory bind(VkBuffer buffer, Reach reach) const;
  [[nodiscard]] Memory bind(VkImage image) const;
  /// Of memory that the CPU can reach.
  [[nodiscard]] std::byte* bytes_of(const Memory& memory) const;
  /// How many of the device's allocations it holds.
  [[nodiscard]] std::size_t block_count() const;

private:
  VmaAllocator_T* allocator_ = nullptr;
};

}  // namespace tw::gpu
