#include "passes/rewind_pass.hpp"

#include "passes/quad_pass.hpp"
#include "shaders.hpp"

namespace tw::gpu {
namespace {

struct RewindConstants {
  Vec2 view_origin;
  Vec2 view_size;
  Vec2 output_size;
  RewindEffect effect;
};

}  // namespace

RewindPass::RewindPass(const Device& device, Samplers& samplers, RenderStats& stats)
    : layout_(device, VK_SHADER_STAGE_FRAGMENT_BIT, {image_slot}),
      program_(device, rewind_shader(), {&layout_}, sizeof(RewindConstants)),
      samplers_(samplers),
      stats_(stats) {}

void RewindPass::add_to(RenderGraph& graph, Frame& frame, const Drawing& drawing, ImageId scene,
                        ImageId target) {
  const auto record = [this, &frame, &drawing, scene, target](VkCommandBuffer commands,
                                                              const RenderGraph& images) {
    const ImageShape& shape = images.shape(target);
    const Letterbox& view = drawing.letterbox();
    const RewindConstants constants{
        .view_origin = to_vec2(view.origin),
        .view_size = to_vec2(view.size),
        .output_size = {static_cast<float>(shape.width), static_cast<float>(shape.height)},
        .effect = drawing.rewind};
    program_.bind(commands, {}, images.targets());
    program_.bind_set(commands, 0,
                      frame.descriptors.make(layout_, {{images.image(scene), samplers_.get()}}));
    program_.push(commands, constants);
    const VkRect2D scissor = clipped(view.origin, view.size, shape);
    vkCmdSetScissor(commands, 0, 1, &scissor);
    vkCmdDraw(commands, 3, 1, 0, 0);
    ++stats_.draw_calls;
  };
  graph.add({.name = "rewind",
             .needs = {{scene, Use::sample}, {target, Use::draw_over}},
             .record = record});
}

}  // namespace tw::gpu
