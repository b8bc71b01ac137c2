#include "instance.hpp"

#include <algorithm>
#include <cstddef>

#include <tickwork/core/log.hpp>

namespace tw::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr std::size_t max_kept_messages = 100;

void load_vulkan() {
  static const VkResult loaded = volkInitialize();
  if (loaded != VK_SUCCESS) throw no_vulkan("the Vulkan loader is not installed");
  if (volkGetInstanceVersion() < VK_API_VERSION_1_3) {
    throw no_vulkan("the Vulkan loader is older than 1.3");
  }
}

void require_validation_layer() {
  const auto layers = enumerate<VkLayerProperties>(vkEnumerateInstanceLayerProperties);
  if (std::ranges::any_of(layers, [](const VkLayerProperties& layer) {
        return std::string_view(layer.layerName) == validation_layer;
      })) {
    return;
  }
  throw Error{{.code = "vulkan.no_validation_layer",
               .message = "Vulkan validation was asked for, but its layer is not installed",
               .remedy = "Install the Khronos validation layer, or unset TICKWORK_VALIDATE."}};
}

}  // namespace

Error no_vulkan(std::string_view cause) {
  return {{.code = "vulkan.missing",
           .message = concat({"drawing needs Vulkan 1.3, but ", cause}),
           .remedy = "Install or update the graphics driver (on Debian: libvulkan1 and "
                     "mesa-vulkan-drivers). --headless without --screenshot needs none."}};
}

Instance::Instance(std::span<const char* const> extensions, bool validate) {
  load_vulkan();
  std::vector<const char*> wanted(extensions.begin(), extensions.end());
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pEngineName = "Tickwork",
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = on_message,
      .pUserData = this};
  const auto find_hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .pNext = &messenger,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &find_hazards};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .pApplicationInfo = &application};
  if (validate) {
    require_validation_layer();
    wanted.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    wanted.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    info.pNext = &features;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &validation_layer;
  }
  info.enabledExtensionCount = static_cast<std::uint32_t>(wanted.size());
  info.ppEnabledExtensionNames = wanted.data();

  const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) throw no_vulkan("no Vulkan driver is installed");
  check(result, "start");
  // The loader's own entry points serve every device, so several renderers can share a program.
  volkLoadInstance(instance_);
  if (validate) {
    check(vkCreateDebugUtilsMessengerEXT(instance_, &messenger, nullptr, &messenger_),
          "listen to the validation layer");
  }
}

Instance::~Instance() {
  if (messenger_ != VK_NULL_HANDLE) vkDestroyDebugUtilsMessengerEXT(instance_, messenger_, nullptr);
  vkDestroyInstance(instance_, nullptr);
}

std::vector<std::string> Instance::take_validation_messages() {
  const std::scoped_lock lock(messages_mutex_);
  return std::exchange(messages_, {});
}

VkBool32 Instance::on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                              VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                              const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) {
  auto& instance = *static_cast<Instance*>(self);
  const char* id = data->pMessageIdName != nullptr ? data->pMessageIdName : "";
  log(Severity::warning, {"Vulkan validation: ", id, ": ", data->pMessage});
  const std::scoped_lock lock(instance.messages_mutex_);
  if (instance.messages_.size() < max_kept_messages) {
    instance.messages_.push_back(concat({id, ": ", data->pMessage}));
  }
  return VK_FALSE;
}

}  // namespace tw::gpu
