#include "passes/quad_pass.hpp"

#include <algorithm>
#include <array>
#include <utility>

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

QuadPass::Call QuadPass::sampling(const Image& image) const {
  return {.set = frame_->descriptors.make(layout_, {{image, samplers_.get()}}),
          .side = image.shape().width};
}

std::vector<QuadPass::Call> QuadPass::write(const DrawList& list, const Call& from_atlas,
                                            const InsetImages& insets, Quad* out) {
  std::vector<Call> calls;
  const auto add_call = [&](Call call, const QuadRun& run, std::size_t count) {
    call.run = {count, run.clip_origin, run.clip_size};
    if (count > 0) calls.push_back(call);
  };
  if (list.insets.empty()) {
    list.write(out);
    for (const QuadRun& run : list.runs()) add_call(from_atlas, run, run.count);
    return calls;
  }
  // The GPU's memory is slow to read back.
  scanned_.resize(list.size());
  list.write(scanned_.data());
  std::size_t index = 0;
  for (const QuadRun& run : list.runs()) {
    std::size_t first = index;
    for (const std::size_t end = index + run.count; index < end; ++index) {
      Quad& quad = scanned_[index];
      if ((quad.flags & Quad::inset) == 0) continue;
      const Inset& inset = list.insets.at(std::exchange(quad.source.page, 0));
      add_call(from_atlas, run, index - first);
      add_call(sampling(*insets.at(inset.drawing)), run, 1);
      first = index + 1;
    }
    add_call(from_atlas, run, index - first);
  }
  std::ranges::copy(scanned_, out);
  return calls;
}

std::vector<Pass::Need> QuadPass::needs(ImageId atlas, ImageId target, Use use) const {
  std::vector<Pass::Need> all{{atlas, Use::sample}, {target, use}};
  for (const ImageId inset : insets_) all.push_back({inset, Use::sample});
  return all;
}

void QuadPass::load(RenderGraph& graph, Frame& frame, const Drawing& drawing, ImageId atlas,
                    const InsetImages& insets) {
  frame_ = &frame;
  background_ = drawing.background;
  over_scene_ = drawing.scene_3d != nullptr;
  insets_.clear();
  for (const auto& [shown, image] : insets) insets_.push_back(graph.import(*image));
  const Call from_atlas = sampling(graph.image(atlas));

  stats_.quads =
      drawing.world_list.size() + drawing.screen_list.size() + drawing.overlay_list.size();
  auto* const quads = reinterpret_cast<Quad*>(frame.quads.reserve(stats_.quads * sizeof(Quad)));
  std::uint32_t next = 0;
  const auto copy = [&](const DrawList& list) {
    QuadBatch batch{list.placement, next, static_cast<std::uint32_t>(list.size()),
                    write(list, from_atlas, insets, quads + next)};
    next += batch.count;
    return batch;
  };
  world_ = copy(drawing.world_list);
  screen_ = copy(drawing.screen_list);
  overlay_ = copy(drawing.overlay_list);
}

void QuadPass::add_world(RenderGraph& graph, ImageId atlas, ImageId target) {
  if (over_scene_ && world_.count == 0) return;
  graph.add({.name = "world",
             .needs = needs(atlas, target, over_scene_ ? Use::draw_onto : Use::draw_over),
             .record = [this, target](VkCommandBuffer commands, const RenderGraph& images) {
               const Placement& view = world_.placement;
               const ImageShape& shape = images.shape(target);
               if (!over_scene_) {
                 clear_area(commands, clipped(view.clip_origin, view.clip_size, shape),
                            background_);
               }
               draw(commands, world_, shape);
             }});
}

void QuadPass::add_screen(RenderGraph& graph, ImageId atlas, ImageId target) {
  if (screen_.count == 0 && overlay_.count == 0) return;
  graph.add({.name = "screen",
             .needs = needs(atlas, target, Use::draw_onto),
             .record = [this, target](VkCommandBuffer commands, const RenderGraph& images) {
               draw(commands, screen_, images.shape(target));
               draw(commands, overlay_, images.shape(target));
             }});
}

void QuadPass::draw(VkCommandBuffer commands, const QuadBatch& batch, const ImageShape& target) {
  if (batch.count == 0) return;
  const Placement& placement = batch.placement;
  QuadConstants constants{
      .origin = placement.origin,
      .x_axis = placement.x_axis,
      .y_axis = placement.y_axis,
      .output_size = {static_cast<float>(target.width), static_cast<float>(target.height)}};
  // Alpha is never written, so the target stays opaque.
  program_.bind(commands, {.vertices = &quad_vertices, .blend = true, .writes_alpha = false},
                {target.format});
  VkBuffer buffer = frame_->quads.get();
  const VkDeviceSize offset = 0;
  vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &offset);
  std::uint32_t first = batch.first;
  VkDescriptorSet bound = VK_NULL_HANDLE;
  for (const Call& call : batch.calls) {
    const QuadRun& run = call.run;
    if (std::exchange(bound, call.set) != call.set) {
      constants.atlas_side = static_cast<float>(call.side);
      program_.bind_set(commands, 0, call.set);
      program_.push(commands, constants);
    }
    const VkRect2D scissor = clipped(run.clip_origin, run.clip_size, target);
    vkCmdSetScissor(commands, 0, 1, &scissor);
    const auto count = static_cast<std::uint32_t>(run.count);
    vkCmdDraw(commands, 4, count, 0, first);
    first += count;
    ++stats_.draw_calls;
  }
}

}  // namespace tw::gpu
