#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "vulkan.hpp"

namespace tw::gpu {

struct Candidate {
  std::string name;
  VkPhysicalDeviceType type = VK_PHYSICAL_DEVICE_TYPE_OTHER;
  std::string lacks;  ///< The first thing that we need and it has not. Empty if it will do.
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;
};

/// `surface` is null when nothing will be presented.
[[nodiscard]] Candidate examine(VkPhysicalDevice device, VkSurfaceKHR surface);

/// The index of the fastest kind of device that will do, among those whose name contains
/// `name_part`. Throws an error that says what each one lacks.
[[nodiscard]] std::size_t choose_device(std::span<const Candidate> candidates,
                                        std::string_view name_part);

}  // namespace tw::gpu
