#include "access.hpp"

namespace tw::gpu {

bool replaces(Use use) {
  return use == Use::draw_over || use == Use::depth_over || use == Use::resolve_into;
}

bool writes(Use use) {
  return replaces(use) || use == Use::draw_onto || use == Use::depth_onto ||
         use == Use::compute_into || use == Use::build_into || use == Use::copy_into;
}

Access access_of(Use use) {
  constexpr auto drawing = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
  constexpr auto computing = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
  constexpr auto shading = VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT;
  constexpr auto building = VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR;
  constexpr auto copying = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
  switch (use) {
    case Use::none:
      break;
    case Use::acquired:
      return {.stage = drawing};
    case Use::draw_over:
    case Use::draw_onto:
    case Use::resolve_into:
      return {drawing,
              VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    case Use::depth_over:
    case Use::depth_onto:
      return {VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT |
                  VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                  VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
              VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    case Use::sample:
      return {shading | computing, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT,
              VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    case Use::shader_read:
      return {VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | computing,
              VK_ACCESS_2_SHADER_STORAGE_READ_BIT};
    case Use::compute_into:
      return {computing,
              VK_ACCESS_2_SHADER_STORAGE_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT};
    case Use::draw_from:
      return {VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT,
              VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT};
    case Use::build_from:
      return {building, VK_ACCESS_2_SHADER_READ_BIT};
    case Use::build_into:
      return {building, VK_ACCESS_2_ACCELERATION_STRUCTURE_READ_BIT_KHR |
                            VK_ACCESS_2_ACCELERATION_STRUCTURE_WRITE_BIT_KHR};
    case Use::trace:
      return {shading, VK_ACCESS_2_ACCELERATION_STRUCTURE_READ_BIT_KHR};
    case Use::copy_from:
      return {copying, VK_ACCESS_2_TRANSFER_READ_BIT, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    case Use::copy_into:
      return {copying, VK_ACCESS_2_TRANSFER_WRITE_BIT, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
    case Use::present:
      return {drawing, VK_ACCESS_2_NONE, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
  }
  return {};
}

void memory_barrier(VkCommandBuffer commands, const Access& before, const Access& after) {
  const VkMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                 .srcStageMask = before.stage,
                                 .srcAccessMask = before.access,
                                 .dstStageMask = after.stage,
                                 .dstAccessMask = after.access};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .memoryBarrierCount = 1,
                                    .pMemoryBarriers = &barrier};
  vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace tw::gpu
