#include "render_graph.hpp"

namespace tw::gpu {
namespace {

void begin_drawing(VkCommandBuffer commands, const Image& target, Use use) {
  const VkRenderingAttachmentInfo attachment{
      .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
      .imageView = target.view(),
      .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
      .loadOp = use == Use::draw_over ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
      .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
      .clearValue = {.color = {.float32 = {0, 0, 0, 1}}}};
  const VkRect2D area{.extent = {target.shape().width, target.shape().height}};
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = area,
                             .layerCount = 1,
                             .colorAttachmentCount = 1,
                             .pColorAttachments = &attachment};
  vkCmdBeginRendering(commands, &info);
  const VkViewport viewport{.width = static_cast<float>(area.extent.width),
                            .height = static_cast<float>(area.extent.height),
                            .maxDepth = 1};
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &area);
}

}  // namespace

void TransientImages::provide(const std::vector<ImageShape>& shapes) {
  constexpr VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                      VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                      VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  for (std::size_t slot = 0; slot < shapes.size(); ++slot) {
    if (slot == images_.size()) {
      images_.emplace_back(device_, shapes[slot], usage);
    } else if (images_[slot].shape() != shapes[slot]) {
      device_.wait_idle();  // A frame in flight may be using the old one.
      images_[slot] = Image(device_, shapes[slot], usage);
    }
  }
}

ImageId RenderGraph::import(Image* image, const ImageShape& shape, Use final_use) {
  images_.push_back({.shape = shape, .image = image, .imported = true, .final_use = final_use});
  return static_cast<ImageId>(images_.size() - 1);
}

ImageId RenderGraph::transient(const ImageShape& shape) {
  images_.push_back({.shape = shape});
  return static_cast<ImageId>(images_.size() - 1);
}

void RenderGraph::record(VkCommandBuffer commands, TransientImages& transients) {
  const GraphPlan planned = plan();
  transients.provide(planned.slot_shapes);
  for (std::size_t index = 0; index < images_.size(); ++index) {
    const std::size_t slot = planned.slots[index];
    if (slot != GraphPlan::no_slot) images_[index].image = &transients.at(slot);
  }
  for (const std::size_t index : planned.order) record_pass(commands, passes_[index]);
  for (const Entry& each : images_) {
    if (each.final_use != Use::none) each.image->prepare_for(commands, each.final_use);
  }
}

void RenderGraph::record_pass(VkCommandBuffer commands, const Pass& pass) const {
  const Pass::Need* drawn = nullptr;
  for (const Pass::Need& need : pass.needs) {
    entry(need.image).image->prepare_for(commands, need.use);
    if (need.use == Use::draw_over || need.use == Use::draw_onto) drawn = &need;
  }
  if (drawn != nullptr) begin_drawing(commands, image(drawn->image), drawn->use);
  pass.record(commands, *this);
  if (drawn != nullptr) vkCmdEndRendering(commands);
}

}  // namespace tw::gpu
