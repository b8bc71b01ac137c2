#include "render_graph.hpp"

namespace tw::gpu {
namespace {

void attach(VkRenderingAttachmentInfo& attachment, const Image& image, Use use) {
  attachment.imageView = image.view();
  attachment.imageLayout = access_of(use).layout;
  attachment.loadOp = replaces(use) ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
}

}  // namespace

void draw_within(VkCommandBuffer commands, const VkRect2D& area) {
  const VkViewport viewport{.x = static_cast<float>(area.offset.x),
                            .y = static_cast<float>(area.offset.y),
                            .width = static_cast<float>(area.extent.width),
                            .height = static_cast<float>(area.extent.height),
                            .maxDepth = 1};
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &area);
}

ResourceId RenderGraph::add_entry(const Entry& added) {
  resources_.push_back(added);
  return static_cast<ResourceId>(resources_.size() - 1);
}

ImageId RenderGraph::import(Image* image, const ImageShape& shape, Use final_use) {
  return add_entry({.shape = shape, .image = image, .imported = true, .final_use = final_use});
}

BufferId RenderGraph::import(Buffer& buffer) {
  return add_entry({.buffer = &buffer, .imported = true});
}

ImageId RenderGraph::transient(const ImageShape& shape) { return add_entry({.shape = shape}); }

void RenderGraph::record(VkCommandBuffer commands, TransientImages& transients) {
  const GraphPlan planned = plan();
  const std::vector<Image*> images = transients.provide(planned.slot_shapes);
  for (std::size_t index = 0; index < resources_.size(); ++index) {
    const std::size_t slot = planned.slots[index];
    if (slot != GraphPlan::no_slot) resources_[index].image = images[slot];
  }
  for (const std::size_t index : planned.order) {
    const Pass& pass = passes_[index];
    for (const Pass::Need& need : pass.needs) {
      const Entry& needed = entry(need.resource);
      if (needed.buffer != nullptr) needed.buffer->prepare_for(commands, need.use);
      if (needed.image != nullptr) needed.image->prepare_for(commands, need.use);
    }
    const bool draws = begin_drawing(commands, pass);
    pass.record(commands, *this);
    if (draws) vkCmdEndRendering(commands);
  }
  for (const Entry& each : resources_) {
    if (each.final_use != Use::none) each.image->prepare_for(commands, each.final_use);
  }
}

bool RenderGraph::begin_drawing(VkCommandBuffer commands, const Pass& pass) {
  // Depth is cleared to 0, which is the far plane.
  VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
  VkRenderingAttachmentInfo color = depth;
  color.clearValue = {.color = {.float32 = {0, 0, 0, 1}}};
  VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO, .layerCount = 1};
  targets_ = {};
  for (const Pass::Need& need : pass.needs) {
    const ImageShape& drawn = entry(need.resource).shape;
    if (need.use == Use::draw_over || need.use == Use::draw_onto) {
      attach(color, image(need.resource), need.use);
      info.colorAttachmentCount = 1;
      info.pColorAttachments = &color;
      targets_.color = drawn.format;
    } else if (need.use == Use::depth_over || need.use == Use::depth_onto) {
      attach(depth, image(need.resource), need.use);
      info.pDepthAttachment = &depth;
      targets_.depth = drawn.format;
    } else {
      if (need.use != Use::resolve_into) continue;
      color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
      color.resolveImageView = image(need.resource).view();
      color.resolveImageLayout = access_of(need.use).layout;
      continue;
    }
    info.renderArea.extent = {drawn.width, drawn.height};
    targets_.samples = drawn.samples;
  }
  if (targets_ == Targets{}) return false;
  vkCmdBeginRendering(commands, &info);
  draw_within(commands, info.renderArea);
  return true;
}

}  // namespace tw::gpu
