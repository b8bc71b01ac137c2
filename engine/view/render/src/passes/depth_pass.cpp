#include "passes/depth_pass.hpp"

#include "shaders.hpp"

namespace tw::gpu {

void add_depth_pass(const SceneFrame& shared, MeshDrawer& drawer, DrawSet set, ImageId depth,
                    Use use) {
  Pass pass{.name = "depth", .needs = {{depth, use}, {shared.instances, Use::shader_read}}};
  set.add_needs(pass.needs);
  pass.record = [&shared, &drawer, set = std::move(set)](VkCommandBuffer commands,
                                                         const RenderGraph&) {
    VkDescriptorSet scene_set =
        shared.layouts.make_scene_set(shared.frame.descriptors, shared.bindings);
    drawer.draw(shared, {commands, MeshStage::depth, scene_set, shared.view.to_clip}, set);
  };
  shared.graph.add(std::move(pass));
}

DepthReaders::DepthReaders(const Device& device, const Layouts& layouts)
    : program_(device, depth_shader(), {&layouts.screen}) {}

ImageId DepthReaders::add_copy(const SceneFrame& shared, ImageId depth) {
  return add_step(shared, shared.samples > 1 ? "farthest_sample" : "copy_depth",
                  {.resource = depth, .use = Use::sample, .so_far = true},
                  shared.shape(VK_FORMAT_R32_SFLOAT));
}

ImageId DepthReaders::add_occlusion(const SceneFrame& shared, ImageId copy) {
  const ImageShape shape = shared.shape(VK_FORMAT_R16G16_SFLOAT, 1);
  const ImageId noisy = add_step(shared, "find_openness", {copy, Use::sample}, shape);
  return add_step(shared, "blur_openness", {noisy, Use::sample}, shape);
}

ImageId DepthReaders::add_step(const SceneFrame& shared, std::string_view entry_point,
                               const Pass::Need& source, const ImageShape& shape) {
  const ImageId result = shared.graph.transient(shape);
  const auto record = [this, &shared, entry_point, source](VkCommandBuffer commands,
                                                           const RenderGraph& graph) {
    const Binding image(graph.image(source.resource), shared.samplers.nearest());
    program_.bind(commands, {.fragment = entry_point}, graph.targets());
    program_.bind_set(
        commands, 0,
        shared.frame.descriptors.make(shared.layouts.screen, {shared.bindings.view, image, image}));
    shared.draw_covering_triangle(commands);
  };
  shared.graph.add(
      {.name = entry_point, .needs = {source, {result, Use::draw_over}}, .record = record});
  return result;
}

}  // namespace tw::gpu
