#pragma once

#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "vulkan.hpp"

namespace tw::gpu {

/// The error for a machine that cannot draw, whatever the `cause`.
[[nodiscard]] Error no_vulkan(std::string_view cause);

/// The connection to the Vulkan loader, and to the validation layer if that is asked for.
class Instance {
public:
  Instance(std::span<const char* const> extensions, bool validate);
  ~Instance();
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;

  [[nodiscard]] VkInstance get() const { return instance_; }

  /// The layer's warnings and errors since the last call.
  [[nodiscard]] std::vector<std::string> take_validation_messages();

private:
  static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                   VkDebugUtilsMessageTypeFlagsEXT types,
                                                   const VkDebugUtilsMessengerCallbackDataEXT* data,
                                                   void* self);

  VkInstance instance_ = VK_NULL_HANDLE;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
  std::mutex messages_mutex_;  // Drivers call back from threads of their own.
  std::vector<std::string> messages_;
};

}  // namespace tw::gpu
