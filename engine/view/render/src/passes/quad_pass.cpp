#include "passes/quad_pass.hpp"

#include <algorithm>
#include <array>

#include "shaders.hpp"

namespace tw::gpu {
namespace {

struct QuadConstants {
  Vec2 origin;
  Vec2 x_axis;
  Vec2 y_axis;
  Vec2 output_size;
  float atlas_side = 0;
};

constexpr auto quad_attributes = std::to_array<VkVertexInputAttributeDescription>({
    {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Quad, corner)},
    {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Quad, across)},
    {2, 0, VK_FORMAT_R16G16B16A16_UINT, offsetof(Quad, source)},
    {3, 0, VK_FORMAT_R16G16_UINT, offsetof(Quad, source) + offsetof(AtlasRegion, page)},
    {4, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Quad, color)},
    {5, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Quad, second)},
});

constexpr std::array quad_bindings{
    VkVertexInputBindingDescription{0, sizeof(Quad), VK_VERTEX_INPUT_RATE_INSTANCE}};
constexpr VertexLayout quad_vertices{quad_bindings, quad_attributes};

void clear_area(VkCommandBuffer commands, VkRect2D area, Color color) {
  if (area.extent.width == 0 || area.extent.height == 0) return;
  const VkClearAttachment attachment{
      .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,
      .clearValue = {.color = {.float32 = {color.r, color.g, color.b, 1}}}};
  const VkClearRect rect{.rect = area, .layerCount = 1};
  vkCmdClearAttachments(commands, 1, &attachment, 1, &rect);
}

}  // namespace

VkRect2D clipped(IVec2 origin, IVec2 size, const ImageShape& target) {
  const IVec2 room{static_cast<int>(target.width), static_cast<int>(target.height)};
  const IVec2 first{std::clamp(origin.x, 0, room.x), std::clamp(origin.y, 0, room.y)};
  return {{first.x, first.y},
          {static_cast<std::uint32_t>(std::clamp(size.x, 0, room.x - first.x)),
           static_cast<std::uint32_t>(std::clamp(size.y, 0, room.y - first.y))}};
}

QuadPass::QuadPass(const Device& device, Samplers& samplers, RenderStats& stats)
    : layout_(device, VK_SHADER_STAGE_FRAGMENT_BIT, {image_slot}),
      program_(device, quads_shader(), {&layout_}, sizeof(QuadConstants)),
      samplers_(samplers),
      stats_(stats) {}

void QuadPass::load(Frame& frame, const Drawing& drawing, const Image& atlas) {
  frame_ = &frame;
  background_ = drawing.background;
  atlas_side_ = static_cast<float>(atlas.shape().width);
  over_scene_ = drawing.scene_3d != nullptr;
  set_ = frame.descriptors.make(layout_, {{atlas, samplers_.get()}});

  stats_.quads =
      drawing.world_list.size() + drawing.screen_list.size() + drawing.overlay_list.size();
  auto* const quads = reinterpret_cast<Quad*>(frame.quads.reserve(stats_.quads * sizeof(Quad)));
  std::uint32_t next = 0;
  const auto copy = [&](const DrawList& list) {
    QuadBatch batch{list.placement, next, static_cast<std::uint32_t>(list.size()), list.runs()};
    list.write(quads + next);
    next += batch.count;
    return batch;
  };
  world_ = copy(drawing.world_list);
  screen_ = copy(drawing.screen_list);
  overlay_ = copy(drawing.overlay_list);
}

void QuadPass::add_world(RenderGraph& graph, ImageId atlas, ImageId target) {
  if (over_scene_ && world_.count == 0) return;
  graph.add(
      {.name = "world",
       .needs = {{atlas, Use::sample}, {target, over_scene_ ? Use::draw_onto : Use::draw_over}},
       .record = [this, target](VkCommandBuffer commands, const RenderGraph& images) {
         const Placement& view = world_.placement;
         const ImageShape& shape = images.shape(target);
         if (!over_scene_) {
           clear_area(commands, clipped(view.clip_origin, view.clip_size, shape), background_);
         }
         draw(commands, world_, shape);
       }});
}

void QuadPass::add_screen(RenderGraph& graph, ImageId atlas, ImageId target) {
  if (screen_.count == 0 && overlay_.count == 0) return;
  graph.add({.name = "screen",
             .needs = {{atlas, Use::sample}, {target, Use::draw_onto}},
             .record = [this, target](VkCommandBuffer commands, const RenderGraph& images) {
               draw(commands, screen_, images.shape(target));
               draw(commands, overlay_, images.shape(target));
             }});
}

void QuadPass::draw(VkCommandBuffer commands, const QuadBatch& batch, const ImageShape& target) {
  if (batch.count == 0) return;
  const Placement& placement = batch.placement;
  const QuadConstants constants{
      .origin = placement.origin,
      .x_axis = placement.x_axis,
      .y_axis = placement.y_axis,
      .output_size = {static_cast<float>(target.width), static_cast<float>(target.height)},
      .atlas_side = atlas_side_};
  // Alpha is never written, so the target stays opaque.
  program_.bind(commands, {.vertices = &quad_vertices, .blend = true, .writes_alpha = false},
                {target.format});
  program_.bind_set(commands, 0, set_);
  program_.push(commands, constants);
  VkBuffer buffer = frame_->quads.get();
  const VkDeviceSize offset = 0;
  vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &offset);
  std::uint32_t first = batch.first;
  for (const QuadRun& run : batch.runs) {
    const VkRect2D scissor = clipped(run.clip_origin, run.clip_size, target);
    vkCmdSetScissor(commands, 0, 1, &scissor);
    const auto count = static_cast<std::uint32_t>(run.count);
    vkCmdDraw(commands, 4, count, 0, first);
    first += count;
    ++stats_.draw_calls;
  }
}

}  // namespace tw::gpu
