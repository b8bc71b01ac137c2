#include "passes/color_pass.hpp"

namespace tw::gpu {
namespace {

VkDescriptorSet make_color_set(const SceneFrame& shared, const ColorInputs& inputs) {
  const RenderGraph& graph = shared.graph;
  Samplers& samplers = shared.samplers;
  SceneBindings set = shared.bindings;
  set.shadow_map = {graph.image(inputs.shadow_map), samplers.get({.compares_depth = true})};
  set.sky_light = {graph.image(inputs.sky_light),
                   samplers.get({.wrap_u = VK_SAMPLER_ADDRESS_MODE_REPEAT})};
  set.scene_depth = {graph.image(inputs.depth_copy), samplers.nearest()};
  set.ambient_occlusion = {graph.image(inputs.ambient_occlusion.value_or(inputs.depth_copy)),
                           samplers.nearest()};
  set.atlas = {graph.image(inputs.atlas), samplers.get()};
  return shared.layouts.make_scene_set(shared.frame.descriptors, set);
}

}  // namespace

ImageId add_color_pass(const SceneFrame& shared, MeshDrawer& meshes, SkyPass& sky,
                       MarkerDrawer& markers, ColorInputs inputs) {
  const ImageId light = shared.graph.transient(shared.shape(light_format));
  Pass pass{.name = "color",
            .needs = {{shared.instances, Use::shader_read},
                      {inputs.depth, Use::depth_onto},
                      {inputs.depth_copy, Use::sample},
                      {inputs.shadow_map, Use::sample},
                      {inputs.sky_light, Use::sample},
                      {inputs.atlas, Use::sample},
                      {light, shared.samples > 1 ? Use::resolve_into : Use::draw_over}}};
  if (shared.samples > 1)
    pass.needs.push_back(
        {shared.graph.transient(shared.multisampled(light_format)), Use::draw_over});
  if (inputs.ambient_occlusion) pass.needs.push_back({*inputs.ambient_occlusion, Use::sample});
  if (inputs.casters) pass.needs.push_back({*inputs.casters, Use::trace});
  for (const DrawSet& set : inputs.solid) set.add_needs(pass.needs);
  pass.record = [&shared, &meshes, &sky, &markers, inputs = std::move(inputs)](
                    VkCommandBuffer commands, const RenderGraph&) {
    const MeshDrawer::Target target{commands, MeshStage::color, make_color_set(shared, inputs),
                                    shared.view.to_clip};
    for (const DrawSet& set : inputs.solid) meshes.draw(shared, target, set);
    sky.draw(shared, commands, target.scene_set);
    meshes.draw(shared, target, inputs.blended);
    markers.draw(shared, commands, target.scene_set);
  };
  shared.graph.add(std::move(pass));
  return light;
}

}  // namespace tw::gpu
