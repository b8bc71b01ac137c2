#include "device_features.hpp"

#include <algorithm>

namespace tw::gpu {

bool has_extension(VkPhysicalDevice device, std::string_view name) {
  const auto extensions =
      enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr);
  return std::ranges::any_of(
      extensions, [&](const VkExtensionProperties& each) { return name == each.extensionName; });
}

DeviceFeatures features_of(VkPhysicalDevice device) {
  VkPhysicalDeviceRayQueryFeaturesKHR queries{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR};
  VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
      .pNext = &queries};
  VkPhysicalDeviceVulkan12Features v12{.sType =
                                           VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  if (has_extension(device, VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME) &&
      has_extension(device, VK_KHR_RAY_QUERY_EXTENSION_NAME)) {
    v12.pNext = &structures;
  }
  VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                .pNext = &v12};
  vkGetPhysicalDeviceFeatures2(device, &all);
  VkPhysicalDeviceProperties properties{};
  vkGetPhysicalDeviceProperties(device, &properties);
  return {.multi_draw_indirect = all.features.multiDrawIndirect == VK_TRUE,
          .indirect_first_instance = all.features.drawIndirectFirstInstance == VK_TRUE,
          .enough_storage_buffers = properties.limits.maxPerStageDescriptorStorageBuffers >= 8,
          .acceleration_structures = structures.accelerationStructure == VK_TRUE,
          .ray_queries = queries.rayQuery == VK_TRUE,
          .buffer_addresses = v12.bufferDeviceAddress == VK_TRUE,
          .block_compression = all.features.textureCompressionBC == VK_TRUE,
          // A CPU takes many times longer over it than over all the rest of a material.
          .anisotropy = all.features.samplerAnisotropy == VK_TRUE &&
                        properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU};
}

ProfileChoice choose_profile(const DeviceFeatures& features, RenderProfile wanted) {
  using enum RenderProfile;
  if (wanted == baseline) return {baseline};
  if (!features.multi_draw_indirect) return {baseline, "multiple indirect draws"};
  if (!features.indirect_first_instance) return {baseline, "first instances in indirect draws"};
  if (!features.enough_storage_buffers) return {baseline, "8 storage buffers in a shader"};
  if (wanted == gpu_driven) return {gpu_driven};
  if (!features.ray_queries) return {gpu_driven, "ray queries"};
  if (!features.acceleration_structures) return {gpu_driven, "acceleration structures"};
  if (!features.buffer_addresses) return {gpu_driven, "buffer addresses"};
  return {advanced};
}

}  // namespace tw::gpu
