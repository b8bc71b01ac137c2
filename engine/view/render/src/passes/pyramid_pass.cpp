#include "passes/pyramid_pass.hpp"

#include <algorithm>

#include "shaders.hpp"

namespace tw::gpu {

PyramidPass::PyramidPass(const Device& device)
    : layout_(device, VK_SHADER_STAGE_COMPUTE_BIT, {uniform_slot, image_slot, storage_slot}),
      program_(device, pyramid_shader(), {&layout_}, sizeof(std::uint32_t)) {}

BufferId PyramidPass::add_to(const SceneFrame& shared, ImageId depth_copy) {
  // Culling reads up to 4 by 4 texels, so it needs no level that is smaller.
  std::vector<ImageShape> levels;
  std::size_t texels = 0;
  while (levels.empty() || std::max(levels.back().width, levels.back().height) > 4) {
    levels.push_back(shared.shape(VK_FORMAT_R32_SFLOAT, 2 + static_cast<unsigned>(levels.size())));
    texels += std::size_t{levels.back().width} * levels.back().height;
  }
  shared.frame.grow(pyramid_, texels * sizeof(float), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  const BufferId pyramid = shared.graph.import(*pyramid_);
  const auto record = [this, &shared, depth_copy, levels](VkCommandBuffer commands,
                                                          const RenderGraph& graph) {
    const Binding depth(graph.image(depth_copy), shared.samplers.nearest());
    program_.bind_compute(commands);
    program_.bind_set(
        commands, 0,
        shared.frame.descriptors.make(layout_, {shared.bindings.view, depth, pyramid_->whole()}));
    for (std::uint32_t level = 0; level < levels.size(); ++level) {
      if (level > 0) pyramid_->prepare_for(commands, Use::compute_into);
      program_.push(commands, level);
      vkCmdDispatch(commands, (levels[level].width + 7) / 8, (levels[level].height + 7) / 8, 1);
    }
  };
  shared.graph.add({.name = "pyramid",
                    .needs = {{depth_copy, Use::sample}, {pyramid, Use::compute_into}},
                    .record = record});
  return pyramid;
}

}  // namespace tw::gpu
