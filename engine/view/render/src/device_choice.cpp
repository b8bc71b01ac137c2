#include "device_choice.hpp"

#include <algorithm>
#include <optional>

#include <tickwork/core/text.hpp>

#include "device_features.hpp"
#include "instance.hpp"

namespace tw::gpu {
namespace {

int preference(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
      return 2;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
      return 1;
    default:
      return 0;
  }
}

std::string_view missing_feature(VkPhysicalDevice device) {
  VkPhysicalDeviceVulkan13Features v13{.sType =
                                           VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan11Features v11{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v13};
  VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &v11};
  vkGetPhysicalDeviceFeatures2(device, &features);
  if (v13.dynamicRendering == VK_FALSE) return "dynamic rendering";
  if (v13.synchronization2 == VK_FALSE) return "synchronization2";
  if (v11.shaderDrawParameters == VK_FALSE) return "shader draw parameters";
  VkFormatProperties depth{};
  vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_D32_SFLOAT, &depth);
  if ((depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) == 0) {
    return "32-bit depth";
  }
  return {};
}

std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice device, VkSurfaceKHR surface) {
  if (surface != VK_NULL_HANDLE && !has_extension(device, VK_KHR_SWAPCHAIN_EXTENSION_NAME)) {
    return std::nullopt;
  }
  const auto families =
      enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
  for (std::uint32_t index = 0; index < families.size(); ++index) {
    VkBool32 presents = VK_TRUE;
    if (surface != VK_NULL_HANDLE) {
      vkGetPhysicalDeviceSurfaceSupportKHR(device, index, surface, &presents);
    }
    constexpr VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    if ((families[index].queueFlags & wanted) == wanted && presents == VK_TRUE) {
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace

Candidate examine(VkPhysicalDevice device, VkSurfaceKHR surface) {
  VkPhysicalDeviceProperties properties{};
  vkGetPhysicalDeviceProperties(device, &properties);
  Candidate candidate{
      .name = properties.deviceName, .type = properties.deviceType, .handle = device};
  candidate.lacks =
      properties.apiVersion < VK_API_VERSION_1_3 ? "Vulkan 1.3" : missing_feature(device);
  if (!candidate.lacks.empty()) return candidate;
  if (const auto family = find_queue_family(device, surface)) {
    candidate.queue_family = *family;
  } else {
    candidate.lacks = surface != VK_NULL_HANDLE ? "a way to draw in this window" : "graphics";
  }
  return candidate;
}

std::size_t choose_device(std::span<const Candidate> candidates, std::string_view name_part) {
  if (candidates.empty()) throw no_vulkan("no driver offers a device");
  std::optional<std::size_t> best;
  std::string refusals;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const Candidate& candidate = candidates[index];
    const std::string_view separator = refusals.empty() ? "" : "; ";
    if (!candidate.lacks.empty()) {
      refusals += concat({separator, "'", candidate.name, "' lacks ", candidate.lacks});
    } else if (candidate.name.find(name_part) == std::string::npos) {
      refusals += concat({separator, "'", candidate.name,
                          "' does not match TICKWORK_GPU, which is '", name_part, "'"});
    } else if (!best || preference(candidate.type) > preference(candidates[*best].type)) {
      best = index;
    }
  }
  if (!best) throw no_vulkan(refusals);
  return *best;
}

}  // namespace tw::gpu
