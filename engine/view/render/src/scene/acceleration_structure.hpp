#pragma once

#include <cstddef>
#include <cstdint>

#include "buffer.hpp"

namespace tw::gpu {

inline constexpr VkBufferUsageFlags build_input_usage =
    VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
    VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
inline constexpr VkBufferUsageFlags scratch_usage =
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;

/// What rays are traced in: the triangles of one mesh, or instances of such meshes.
class AccelerationStructure {
public:
  /// With room for `capacity` of the geometry's triangles or instances.
  AccelerationStructure(const Device& device, const VkAccelerationStructureGeometryKHR& geometry,
                        std::uint32_t capacity);

  void build(VkCommandBuffer commands, const VkAccelerationStructureGeometryKHR& geometry,
             std::uint32_t count, const Buffer& scratch) const;

  [[nodiscard]] VkAccelerationStructureKHR get() const { return structure_.get(); }
  [[nodiscard]] VkDeviceAddress address() const { return address_; }
  [[nodiscard]] Buffer& buffer() { return buffer_; }
  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  [[nodiscard]] std::size_t scratch_bytes() const {
    return sizes_.buildScratchSize + range_alignment;
  }

private:
  std::uint32_t capacity_;
  VkAccelerationStructureBuildSizesInfoKHR sizes_;
  Buffer buffer_;
  Owned<VkAccelerationStructureKHR> structure_;
  VkDeviceAddress address_ = 0;
};

}  // namespace tw::gpu
