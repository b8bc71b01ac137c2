#include "device.hpp"

#include <vector>

#include "device_choice.hpp"

namespace tw::gpu {

Device::Device(const Instance& instance, VkSurfaceKHR surface, std::string_view name_part,
               std::string_view kept_pipelines) {
  std::vector<Candidate> candidates;
  for (VkPhysicalDevice device :
       enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance.get())) {
    candidates.push_back(examine(device, surface));
  }
  const Candidate& chosen = candidates[choose_device(candidates, name_part)];
  physical_ = chosen.handle;
  queue_family_ = chosen.queue_family;
  vkGetPhysicalDeviceProperties(physical_, &properties_);
  features_ = features_of(physical_);
  open(surface != VK_NULL_HANDLE);
  pipeline_cache_ = std::make_unique<PipelineCache>(device_, properties_, kept_pipelines);
  memory_ = std::make_unique<MemoryPool>(instance.get(), physical_, device_, traces_rays());
}

void Device::open(bool presents) {
  std::vector<const char*> extensions;
  if (presents) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  VkPhysicalDeviceRayQueryFeaturesKHR queries{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR, .rayQuery = VK_TRUE};
  VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
      .pNext = &queries,
      .accelerationStructure = VK_TRUE};
  VkPhysicalDeviceVulkan12Features v12{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      .pNext = &structures,
      .bufferDeviceAddress = VK_TRUE};
  VkPhysicalDeviceVulkan13Features v13{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
      .shaderDemoteToHelperInvocation = VK_TRUE,
      .synchronization2 = VK_TRUE,
      .dynamicRendering = VK_TRUE,
      .maintenance4 = VK_TRUE};
  if (traces_rays()) {
    v13.pNext = &v12;
    extensions.insert(extensions.end(), {VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                         VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME,
                                         VK_KHR_RAY_QUERY_EXTENSION_NAME});
  }
  const VkPhysicalDeviceVulkan11Features v11{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
      .pNext = &v13,
      .shaderDrawParameters = VK_TRUE};
  const VkPhysicalDeviceFeatures v10{.multiDrawIndirect = features_.multi_draw_indirect,
                                     .drawIndirectFirstInstance = features_.indirect_first_instance,
                                     .samplerAnisotropy = features_.anisotropy,
                                     .textureCompressionBC = features_.block_compression};
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &v11,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data(),
      .pEnabledFeatures = &v10};
  check(vkCreateDevice(physical_, &info, nullptr, &device_), "open the GPU");
  vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

Device::~Device() {
  memory_.reset();
  pipeline_cache_.reset();
  vkDestroyDevice(device_, nullptr);
}

Owned<VkSemaphore> Device::make_semaphore() const {
  const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  return {device_, vkCreateSemaphore, vkDestroySemaphore, info, "make a semaphore"};
}

}  // namespace tw::gpu
