#pragma once

#include <cstdint>

#include "vulkan.hpp"

namespace tw::gpu {

/// What a pass does with an image or a buffer.
enum class Use : std::uint8_t {
  none,       ///< It is new.
  acquired,   ///< It has just come from the swapchain.
  draw_over,  ///< Clears it and draws, so nothing earlier matters.
  draw_onto,  ///< Draws on top of what is there.
  depth_over,
  depth_onto,
  resolve_into,  ///< Gets the average of the samples that the pass draws.
  sample,
  shader_read,
  compute_into,
  draw_from,  ///< As indirect draws, or as vertices.
  build_from,
  build_into,  ///< An acceleration structure, or the scratch space of one.
  trace,
  copy_from,
  copy_into,
  present,
};

[[nodiscard]] bool writes(Use use);
/// Whether it writes all of an image, and reads none of what was there.
[[nodiscard]] bool replaces(Use use);

struct Access {
  VkPipelineStageFlags2 stage = VK_PIPELINE_STAGE_2_NONE;
  VkAccessFlags2 access = VK_ACCESS_2_NONE;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

inline constexpr Access host_reading{VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};

[[nodiscard]] Access access_of(Use use);

/// For all memory at once: between two steps of one pass, or outside the graph.
void memory_barrier(VkCommandBuffer commands, const Access& before, const Access& after);

}  // namespace tw::gpu
