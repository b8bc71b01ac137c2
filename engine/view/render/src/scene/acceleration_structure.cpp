#include "scene/acceleration_structure.hpp"

namespace tw::gpu {
namespace {

VkAccelerationStructureBuildGeometryInfoKHR build_of(
    const VkAccelerationStructureGeometryKHR& geometry) {
  const bool of_instances = geometry.geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR;
  return {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
          .type = of_instances ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                               : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
          .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
          .geometryCount = 1,
          .pGeometries = &geometry};
}

VkAccelerationStructureBuildSizesInfoKHR sizes_for(
    const Device& device, const VkAccelerationStructureGeometryKHR& geometry,
    std::uint32_t capacity) {
  const auto info = build_of(geometry);
  VkAccelerationStructureBuildSizesInfoKHR sizes{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
  vkGetAccelerationStructureBuildSizesKHR(
      device.get(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &capacity, &sizes);
  return sizes;
}

}  // namespace

AccelerationStructure::AccelerationStructure(const Device& device,
                                             const VkAccelerationStructureGeometryKHR& geometry,
                                             std::uint32_t capacity)
    : capacity_(capacity),
      sizes_(sizes_for(device, geometry, capacity)),
      buffer_(device, sizes_.accelerationStructureSize,
              VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                  VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) {
  const VkAccelerationStructureCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
      .buffer = buffer_.get(),
      .size = sizes_.accelerationStructureSize,
      .type = build_of(geometry).type};
  structure_ = {device.get(), vkCreateAccelerationStructureKHR, vkDestroyAccelerationStructureKHR,
                info, "make an acceleration structure"};
  const VkAccelerationStructureDeviceAddressInfoKHR which{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
      .accelerationStructure = get()};
  address_ = vkGetAccelerationStructureDeviceAddressKHR(device.get(), &which);
}

void AccelerationStructure::build(VkCommandBuffer commands,
                                  const VkAccelerationStructureGeometryKHR& geometry,
                                  std::uint32_t count, const Buffer& scratch) const {
  auto info = build_of(geometry);
  info.dstAccelerationStructure = get();
  info.scratchData.deviceAddress = aligned_for_range(scratch.address());
  const VkAccelerationStructureBuildRangeInfoKHR range{.primitiveCount = count};
  const auto* const ranges = &range;
  vkCmdBuildAccelerationStructuresKHR(commands, 1, &info, &ranges);
}

}  // namespace tw::gpu
