#include "passes/shadow_pass.hpp"

#include <algorithm>

namespace tw::gpu {

ImageId add_shadow_pass(const SceneFrame& shared, MeshDrawer& drawer, CascadeDraws cascades) {
  const auto side = static_cast<std::uint32_t>(shared.view.cascade_side);
  const std::uint32_t whole = std::max(2 * side, 1U);
  const ImageId map = shared.graph.transient({whole, whole, depth_format});
  Pass pass{.name = "shadows",
            .needs = {{map, Use::depth_over}, {shared.instances, Use::shader_read}}};
  cascades.front().add_needs(pass.needs);
  pass.record = [&shared, &drawer, side, cascades = std::move(cascades)](VkCommandBuffer commands,
                                                                         const RenderGraph&) {
    if (side == 0) return;
    VkDescriptorSet set = shared.layouts.make_scene_set(shared.frame.descriptors, shared.bindings);
    for (std::uint32_t cascade = 0; cascade < cascade_count; ++cascade) {
      draw_within(commands,
                  {{static_cast<int>(cascade % 2 * side), static_cast<int>(cascade / 2 * side)},
                   {side, side}});
      const auto& [x, y, depth] = shared.view.to_cascade[cascade];
      drawer.draw(shared, {commands, MeshStage::shadow, set, {x, y, depth, {.w = 1}}},
                  cascades[cascade]);
    }
  };
  shared.graph.add(std::move(pass));
  return map;
}

}  // namespace tw::gpu
