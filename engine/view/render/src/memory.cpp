#include "memory.hpp"

#include <array>

#define VMA_IMPLEMENTATION
#define VMA_STATS_STRING_ENABLED 0
#define VMA_VULKAN_VERSION 1003000
#include <vk_mem_alloc.h>

namespace tw::gpu {
namespace {

VmaAllocationCreateInfo memory_for(Reach reach) {
  if (reach == Reach::gpu_only) return {.preferredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
  constexpr VkMemoryPropertyFlags cached = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  return {
      .flags = VMA_ALLOCATION_CREATE_MAPPED_BIT,
      .requiredFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
      .preferredFlags = reach == Reach::cpu_reads ? cached : 0};
}

}  // namespace

void FreeMemory::operator()(VmaAllocation allocation) const {
  vmaFreeMemory(allocator, allocation);
}

MemoryPool::MemoryPool(VkInstance instance, VkPhysicalDevice physical, VkDevice device,
                       bool has_addresses) {
  constexpr VmaAllocatorCreateFlags addresses = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT;
  const VmaVulkanFunctions functions{.vkGetInstanceProcAddr = vkGetInstanceProcAddr,
                                     .vkGetDeviceProcAddr = vkGetDeviceProcAddr};
  const VmaAllocatorCreateInfo info{.flags = has_addresses ? addresses : 0,
                                    .physicalDevice = physical,
                                    .device = device,
                                    .preferredLargeHeapBlockSize = VkDeviceSize{64} << 20U,
                                    .pVulkanFunctions = &functions,
                                    .instance = instance,
                                    .vulkanApiVersion = VK_API_VERSION_1_3};
  check(vmaCreateAllocator(&info, &allocator_), "prepare its memory");
}

MemoryPool::~MemoryPool() { vmaDestroyAllocator(allocator_); }

Memory MemoryPool::bind(VkBuffer buffer, Reach reach) const {
  const VmaAllocationCreateInfo wanted = memory_for(reach);
  VmaAllocation allocation = nullptr;
  check(vmaAllocateMemoryForBuffer(allocator_, buffer, &wanted, &allocation, nullptr),
        "allocate memory");
  Memory memory(allocation, {allocator_});
  check(vmaBindBufferMemory(allocator_, allocation, buffer), "bind a buffer");
  return memory;
}

Memory MemoryPool::bind(VkImage image) const {
  const VmaAllocationCreateInfo wanted = memory_for(Reach::gpu_only);
  VmaAllocation allocation = nullptr;
  check(vmaAllocateMemoryForImage(allocator_, image, &wanted, &allocation, nullptr),
        "allocate memory");
  Memory memory(allocation, {allocator_});
  check(vmaBindImageMemory(allocator_, allocation, image), "bind an image");
  return memory;
}

std::byte* MemoryPool::bytes_of(const Memory& memory) const {
  VmaAllocationInfo info{};
  vmaGetAllocationInfo(allocator_, memory.get(), &info);
  return static_cast<std::byte*>(info.pMappedData);
}

std::size_t MemoryPool::block_count() const {
  std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
  vmaGetHeapBudgets(allocator_, heaps.data());
  std::size_t count = 0;
  for (const VmaBudget& heap : heaps) count += heap.statistics.blockCount;
  return count;
}

}  // namespace tw::gpu
