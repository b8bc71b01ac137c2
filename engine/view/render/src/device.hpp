#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "instance.hpp"
#include "vulkan.hpp"

namespace tw::gpu {

/// The chosen GPU, and the one queue that draws and presents.
class Device {
public:
  /// `surface` is null when nothing will be presented.
  Device(const Instance& instance, VkSurfaceKHR surface, std::string_view name_part);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] VkDevice get() const { return device_; }
  [[nodiscard]] VkPhysicalDevice physical() const { return physical_; }
  [[nodiscard]] VkQueue queue() const { return queue_; }
  [[nodiscard]] std::uint32_t queue_family() const { return queue_family_; }
  [[nodiscard]] std::string_view name() const { return properties_.deviceName; }
  [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }

  /// Memory that has all of `required`, and `preferred` too if there is such a kind.
  [[nodiscard]] Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements,
                                               VkMemoryPropertyFlags required,
                                               VkMemoryPropertyFlags preferred) const;
  [[nodiscard]] Owned<VkSemaphore> make_semaphore() const;

  void wait_idle() const { vkDeviceWaitIdle(device_); }

private:
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties_{};
  VkPhysicalDeviceMemoryProperties memory_{};
  VkDevice device_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  std::uint32_t queue_family_ = 0;
};

}  // namespace tw::gpu
