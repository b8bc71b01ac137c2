#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "device_features.hpp"
#include "instance.hpp"
#include "memory.hpp"
#include "pipeline_cache.hpp"
#include "vulkan.hpp"

namespace tw::gpu {

inline constexpr std::size_t frames_in_flight = 2;

/// The chosen GPU, and the one queue that draws and presents.
class Device {
public:
  /// `surface` is null when nothing will be presented.
  Device(const Instance& instance, VkSurfaceKHR surface, std::string_view name_part,
         std::string_view kept_pipelines = {});
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] VkDevice get() const { return device_; }
  [[nodiscard]] VkPhysicalDevice physical() const { return physical_; }
  [[nodiscard]] VkQueue queue() const { return queue_; }
  [[nodiscard]] std::uint32_t queue_family() const { return queue_family_; }
  [[nodiscard]] std::string_view name() const { return properties_.deviceName; }
  [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
  [[nodiscard]] bool is_software() const {
    return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  }
  [[nodiscard]] const DeviceFeatures& features() const { return features_; }
  [[nodiscard]] bool traces_rays() const {
    return choose_profile(features_, RenderProfile::advanced).profile == RenderProfile::advanced;
  }
  [[nodiscard]] PipelineCache& pipeline_cache() const { return *pipeline_cache_; }
  [[nodiscard]] const MemoryPool& memory() const { return *memory_; }

  [[nodiscard]] Owned<VkSemaphore> make_semaphore() const;

  void wait_idle() const { vkDeviceWaitIdle(device_); }

private:
  void open(bool presents);

  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties_{};
  VkDevice device_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  std::uint32_t queue_family_ = 0;
  DeviceFeatures features_;
  std::unique_ptr<PipelineCache> pipeline_cache_;
  std::unique_ptr<MemoryPool> memory_;
};

}  // namespace tw::gpu
