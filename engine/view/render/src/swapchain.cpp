#include "swapchain.hpp"

#include <algorithm>

namespace tw::gpu {
namespace {

VkSurfaceFormatKHR choose_format(VkPhysicalDevice device, VkSurfaceKHR surface) {
  const auto formats =
      enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, device, surface);
  if (formats.empty()) check(VK_ERROR_SURFACE_LOST_KHR, "list the window's formats");
  // Colours are blended as they are stored, as 2D artists' tools do, so no sRGB format.
  const auto plain = std::ranges::find_if(formats, [](const VkSurfaceFormatKHR& each) {
    return each.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
           (each.format == VK_FORMAT_B8G8R8A8_UNORM || each.format == VK_FORMAT_R8G8B8A8_UNORM);
  });
  return plain != formats.end() ? *plain : formats.front();
}

VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR& surface, VkExtent2D window) {
  if (surface.currentExtent.width != UINT32_MAX) return surface.currentExtent;
  return {std::clamp(window.width, surface.minImageExtent.width, surface.maxImageExtent.width),
          std::clamp(window.height, surface.minImageExtent.height, surface.maxImageExtent.height)};
}

VkCompositeAlphaFlagBitsKHR choose_alpha(const VkSurfaceCapabilitiesKHR& surface) {
  // The lowest bit is "opaque", where that is offered.
  const VkCompositeAlphaFlagsKHR offered = surface.supportedCompositeAlpha;
  return static_cast<VkCompositeAlphaFlagBitsKHR>(offered & (~offered + 1));
}

}  // namespace

bool Swapchain::rebuild(VkExtent2D window_size) {
  VkSurfaceCapabilitiesKHR surface{};
  check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical(), surface_, &surface),
        "examine the window");
  const VkExtent2D extent = choose_extent(surface, window_size);
  if (extent.width == 0 || extent.height == 0) return false;
  const VkSurfaceFormatKHR format = choose_format(device_.physical(), surface_);
  const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                      .surface = surface_,
                                      .minImageCount = surface.minImageCount,
                                      .imageFormat = format.format,
                                      .imageColorSpace = format.colorSpace,
                                      .imageExtent = extent,
                                      .imageArrayLayers = 1,
                                      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                      .preTransform = surface.currentTransform,
                                      .compositeAlpha = choose_alpha(surface),
                                      .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                      .clipped = VK_TRUE,
                                      .oldSwapchain = swapchain_.get()};
  device_.wait_idle();
  images_.clear();
  swapchain_ = {device_.get(), vkCreateSwapchainKHR, vkDestroySwapchainKHR, info,
                "make the window's images"};
  drawn_.clear();
  const ImageShape shape{.width = extent.width, .height = extent.height, .format = format.format};
  for (VkImage image :
       enumerate<VkImage>(vkGetSwapchainImagesKHR, device_.get(), swapchain_.get())) {
    images_.emplace_back(device_, shape, image);
    drawn_.push_back(device_.make_semaphore());
  }
  window_size_ = window_size;
  stale_ = false;
  return true;
}

Image* Swapchain::acquire(VkExtent2D window_size, VkSemaphore signal) {
  if (window_size.width == 0 || window_size.height == 0) return nullptr;
  stale_ = stale_ || window_size.width != window_size_.width ||
           window_size.height != window_size_.height;
  if (stale_ && !rebuild(window_size)) return nullptr;

  // A hidden window may never free an image, and the game must go on hearing events.
  constexpr std::uint64_t patience_ns = 100'000'000;
  const VkResult result = vkAcquireNextImageKHR(device_.get(), swapchain_.get(), patience_ns,
                                                signal, VK_NULL_HANDLE, &index_);
  stale_ = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_TIMEOUT || result == VK_NOT_READY) {
    return nullptr;
  }
  check(result, "get an image of the window");
  images_[index_].mark_acquired();
  return &images_[index_];
}

void Swapchain::present() {
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = drawn_[index_].address(),
                              .swapchainCount = 1,
                              .pSwapchains = swapchain_.address(),
                              .pImageIndices = &index_};
  const VkResult result = vkQueuePresentKHR(device_.queue(), &info);
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
    stale_ = true;
  } else {
    check(result, "show a frame");
  }
}

}  // namespace tw::gpu
