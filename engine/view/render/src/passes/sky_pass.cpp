#include "passes/sky_pass.hpp"

#include "shaders.hpp"

namespace tw::gpu {
namespace {

// As in atmosphere.slang.
constexpr std::uint32_t sky_bands = 7;
constexpr std::uint32_t sky_band_height = 96;

}  // namespace

SkyPass::SkyPass(const Device& device, const Layouts& layouts)
    : program_(device, sky_shader(), {&layouts.scene}),
      light_(device, {2 * sky_band_height, sky_bands * sky_band_height, light_format},
             VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT) {}

ImageId SkyPass::add_light(const SceneFrame& shared) {
  const ImageId light = shared.graph.import(light_);
  const Sky& sky = shared.scene.environment.sky;
  const Source source = sky.panorama.empty()
                            ? Source{sky, shared.view.to_sun, shared.view.sun_color}
                            : Source{.sky = sky, .generation = shared.scene.generation()};
  if (std::exchange(gathered_, source) == source) return light;
  const auto record = [this, &shared](VkCommandBuffer commands, const RenderGraph& graph) {
    program_.bind(commands, {.fragment = "gather_sky"}, graph.targets());
    program_.bind_set(commands, 0,
                      shared.layouts.make_scene_set(shared.frame.descriptors, shared.bindings));
    shared.draw_covering_triangle(commands);
  };
  shared.graph.add({.name = "sky_light", .needs = {{light, Use::draw_over}}, .record = record});
  return light;
}

void SkyPass::draw(const SceneFrame& shared, VkCommandBuffer commands, VkDescriptorSet scene_set) {
  program_.bind(commands, {.fragment = "draw_sky"}, shared.graph.targets());
  program_.bind_set(commands, 0, scene_set);
  shared.draw_covering_triangle(commands);
}

}  // namespace tw::gpu
