#pragma once

#include "scene/scene_frame.hpp"

namespace tw::gpu {

/// Records the scene's billboards, farthest first, and then its debug lines: one call for each.
class MarkerDrawer {
public:
  MarkerDrawer(const Device& device, const Layouts& layouts);

  void draw(const SceneFrame& shared, VkCommandBuffer commands, VkDescriptorSet scene_set);

private:
  Program program_;
};

}  // namespace tw::gpu
