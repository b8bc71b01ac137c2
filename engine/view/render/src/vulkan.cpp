#include "vulkan.hpp"

#include <string>

#include <tickwork/core/text.hpp>

namespace tw::gpu {
namespace {

std::string explain(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
      return "the system is out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      return "the GPU is out of memory";
    case VK_ERROR_DEVICE_LOST:
      return "the GPU stopped responding";
    case VK_ERROR_SURFACE_LOST_KHR:
      return "the window has gone";
    case VK_ERROR_INITIALIZATION_FAILED:
      return "the driver could not start";
    default:
      return concat({"VkResult ", static_cast<int>(result)});
  }
}

}  // namespace

void check(VkResult result, std::string_view doing) {
  if (result >= VK_SUCCESS) return;
  throw Error{{.code = "vulkan.failed",
               .message = concat({"Vulkan failed to ", doing, ": ", explain(result)}),
               .remedy = "Close other programs that use the GPU, or update the graphics driver."}};
}

}  // namespace tw::gpu
