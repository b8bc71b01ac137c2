#include "passes/post_pass.hpp"

#include "passes/quad_pass.hpp"
#include "shaders.hpp"

namespace tw::gpu {

PostPass::PostPass(const Device& device, const Layouts& layouts)
    : program_(device, post_shader(), {&layouts.screen}, sizeof(Constants)) {}

void PostPass::add_to(const SceneFrame& shared, const Drawing& drawing, ImageId light,
                      ImageId target) {
  const Environment& environment = shared.scene.environment;
  const ImageId bloom = environment.bloom > 0 ? add_bloom(shared, light) : light;
  add_step(shared, {"tone_map",
                    light,
                    bloom,
                    target,
                    {.background = linear_of(drawing.background),
                     .exposure = environment.exposure,
                     .origin = to_vec2(drawing.letterbox().origin),
                     .size = shared.view.size,
                     .bloom = environment.bloom,
                     .tone_mapping = static_cast<std::uint32_t>(environment.tone_mapping)}});
}

ImageId PostPass::add_bloom(const SceneFrame& shared, ImageId light) {
  const auto add_level = [&](std::string_view entry_point, ImageId source, ImageId wider,
                             unsigned halvings) {
    const ImageShape shape = shared.shape(light_format, halvings);
    const ImageId level = shared.graph.transient(shape);
    add_step(shared, {entry_point,
                      source,
                      wider,
                      level,
                      {.exposure = shared.scene.environment.exposure,
                       .size = {static_cast<float>(shape.width), static_cast<float>(shape.height)},
                       .is_first = source == light ? 1U : 0U}});
    return level;
  };
  // Down to a few rows whatever the resolution, so that the glow has the same width in the picture.
  constexpr std::uint32_t least_rows = 20;
  std::vector<ImageId> levels{light};
  do {
    levels.push_back(
        add_level("shrink", levels.back(), levels.back(), static_cast<unsigned>(levels.size())));
  } while (shared.graph.shape(levels.back()).height > least_rows);
  ImageId glow = levels.back();
  for (auto level = static_cast<unsigned>(levels.size()) - 2; level > 0; --level) {
    glow = add_level("spread", levels[level], glow, level);
  }
  return glow;
}

void PostPass::add_step(const SceneFrame& shared, const Step& step) {
  const auto record = [this, &shared, step](VkCommandBuffer commands, const RenderGraph& graph) {
    VkSampler smooth = shared.samplers.get();
    program_.bind(commands, {.fragment = step.entry_point}, graph.targets());
    program_.bind_set(
        commands, 0,
        shared.frame.descriptors.make(shared.layouts.screen, {shared.bindings.view,
                                                              {graph.image(step.source), smooth},
                                                              {graph.image(step.wider), smooth}}));
    program_.push(commands, step.constants);
    const VkRect2D scissor = clipped(floor_to_int(step.constants.origin),
                                     floor_to_int(step.constants.size), graph.shape(step.target));
    vkCmdSetScissor(commands, 0, 1, &scissor);
    shared.draw_covering_triangle(commands);
  };
  shared.graph.add({.name = step.entry_point,
                    .needs = {{step.source, Use::sample},
                              {step.wider, Use::sample},
                              {step.target, Use::draw_over}},
                    .record = record});
}

}  // namespace tw::gpu
