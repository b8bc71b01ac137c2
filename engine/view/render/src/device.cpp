#include "device.hpp"

#include <vector>

#include "device_choice.hpp"

namespace tw::gpu {

Device::Device(const Instance& instance, VkSurfaceKHR surface, std::string_view name_part) {
  std::vector<Candidate> candidates;
  for (VkPhysicalDevice device :
       enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance.get())) {
    candidates.push_back(examine(device, surface));
  }
  const Candidate& chosen = candidates[choose_device(candidates, name_part)];
  physical_ = chosen.handle;
  queue_family_ = chosen.queue_family;
  vkGetPhysicalDeviceProperties(physical_, &properties_);
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory_);

  VkPhysicalDeviceVulkan13Features v13{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
      .synchronization2 = VK_TRUE,
      .dynamicRendering = VK_TRUE};
  const VkPhysicalDeviceVulkan11Features v11{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
      .pNext = &v13,
      .shaderDrawParameters = VK_TRUE};
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const char* const swapchains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &v11,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = surface != VK_NULL_HANDLE ? 1U : 0U,
                                .ppEnabledExtensionNames = &swapchains};
  check(vkCreateDevice(physical_, &info, nullptr, &device_), "open the GPU");
  vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

Device::~Device() { vkDestroyDevice(device_, nullptr); }

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements,
                                       VkMemoryPropertyFlags required,
                                       VkMemoryPropertyFlags preferred) const {
  for (const VkMemoryPropertyFlags wanted : {required | preferred, required}) {
    for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
      if ((requirements.memoryTypeBits & (1U << type)) == 0) continue;
      if ((memory_.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
      const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                      .allocationSize = requirements.size,
                                      .memoryTypeIndex = type};
      return {device_, vkAllocateMemory, vkFreeMemory, info, "allocate memory"};
    }
  }
  throw no_vulkan("the GPU has no suitable kind of memory");
}

Owned<VkSemaphore> Device::make_semaphore() const {
  const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  return {device_, vkCreateSemaphore, vkDestroySemaphore, info, "make a semaphore"};
}

}  // namespace tw::gpu
