#pragma once

#include <string_view>

#include <tickwork/render/profile.hpp>

#include "vulkan.hpp"

namespace tw::gpu {

/// What a device can do beyond what every profile needs.
struct DeviceFeatures {
  bool multi_draw_indirect = false;
  bool indirect_first_instance = false;
  bool enough_storage_buffers = false;
  bool acceleration_structures = false;
  bool ray_queries = false;
  bool buffer_addresses = false;
  bool block_compression = false;
  bool anisotropy = false;
};

[[nodiscard]] DeviceFeatures features_of(VkPhysicalDevice device);
[[nodiscard]] bool has_extension(VkPhysicalDevice device, std::string_view name);

struct ProfileChoice {
  RenderProfile profile = RenderProfile::baseline;
  std::string_view lacks;  ///< What ruled out the next profile, if that was wanted.
};

/// The best that is no higher than `wanted`.
[[nodiscard]] ProfileChoice choose_profile(const DeviceFeatures& features, RenderProfile wanted);

}  // namespace tw::gpu
