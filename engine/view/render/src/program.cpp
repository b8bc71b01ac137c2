#include "program.hpp"

#include <array>

namespace tw::gpu {
namespace {

constexpr VkShaderStageFlags both_stages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

constexpr VkPipelineInputAssemblyStateCreateInfo strips{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
constexpr VkPipelineViewportStateCreateInfo one_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
constexpr VkPipelineRasterizationStateCreateInfo both_faces{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
constexpr VkPipelineMultisampleStateCreateInfo one_sample{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo dynamic_area{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = dynamic_states.size(),
    .pDynamicStates = dynamic_states.data()};

VkPipelineColorBlendAttachmentState blending(bool enabled) {
  // Alpha is never written, so a target stays opaque.
  return {.blendEnable = enabled ? VK_TRUE : VK_FALSE,
          .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .colorWriteMask =
              VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT};
}

VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind, VkShaderModule shader,
                                      const char* entry_point) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = kind,
          .module = shader,
          .pName = entry_point};
}

VkResult create_pipeline(VkDevice device, const VkGraphicsPipelineCreateInfo* info,
                         const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
  return vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, info, allocator, pipeline);
}

}  // namespace

Program::Program(const Device& device, const Options& options)
    : device_(device.get()), options_(options) {
  const VkShaderModuleCreateInfo shader{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = options.spirv.size_bytes(),
                                        .pCode = options.spirv.data()};
  shader_ = {device_, vkCreateShaderModule, vkDestroyShaderModule, shader, "load a shader"};
  const VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                    .magFilter = VK_FILTER_LINEAR,
                                    .minFilter = VK_FILTER_LINEAR,
                                    .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                    .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                    .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
  sampler_ = {device_, vkCreateSampler, vkDestroySampler, sampler, "make a sampler"};
  make_descriptor_sets();

  const VkPushConstantRange constants{.stageFlags = both_stages, .size = options.constants_bytes};
  const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = 1,
                                          .pSetLayouts = set_layout_.address(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants};
  layout_ = {device_, vkCreatePipelineLayout, vkDestroyPipelineLayout, layout, "lay out a shader"};
}

void Program::make_descriptor_sets() {
  const VkDescriptorSetLayoutBinding binding{
      .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
      .descriptorCount = 1,
      .stageFlags = VK_SHADER_STAGE_FRAGMENT_BIT};
  const VkDescriptorSetLayoutCreateInfo layout{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = 1,
      .pBindings = &binding};
  set_layout_ = {device_, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, layout,
                 "lay out descriptors"};
  const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, frames_in_flight};
  const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = frames_in_flight,
                                        .poolSizeCount = 1,
                                        .pPoolSizes = &size};
  pool_ = {device_, vkCreateDescriptorPool, vkDestroyDescriptorPool, pool, "pool descriptors"};

  const std::vector layouts(frames_in_flight, set_layout_.get());
  const VkDescriptorSetAllocateInfo sets{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pool_.get(),
                                         .descriptorSetCount = frames_in_flight,
                                         .pSetLayouts = layouts.data()};
  sets_.resize(frames_in_flight);
  check(vkAllocateDescriptorSets(device_, &sets, sets_.data()), "allocate descriptors");
}

Owned<VkPipeline> Program::make_pipeline(VkFormat target) const {
  const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, shader_.get(), "vertex_main"),
                          stage(VK_SHADER_STAGE_FRAGMENT_BIT, shader_.get(), "fragment_main")};
  const VkVertexInputBindingDescription instances{.stride = options_.instance_bytes,
                                                  .inputRate = VK_VERTEX_INPUT_RATE_INSTANCE};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = options_.attributes.empty() ? 0U : 1U,
      .pVertexBindingDescriptions = &instances,
      .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(options_.attributes.size()),
      .pVertexAttributeDescriptions = options_.attributes.data()};
  const VkPipelineColorBlendAttachmentState attachment = blending(options_.blend);
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &attachment};
  const VkPipelineRenderingCreateInfo rendering{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = 1,
      .pColorAttachmentFormats = &target};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &rendering,
                                          .stageCount = stages.size(),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &strips,
                                          .pViewportState = &one_viewport,
                                          .pRasterizationState = &both_faces,
                                          .pMultisampleState = &one_sample,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic_area,
                                          .layout = layout_.get()};
  return {device_, create_pipeline, vkDestroyPipeline, info, "compile a pipeline"};
}

void Program::set_image(std::size_t frame, const Image& image) {
  const VkDescriptorImageInfo info{.sampler = sampler_.get(),
                                   .imageView = image.view(),
                                   .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = sets_[frame],
                                   .descriptorCount = 1,
                                   .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                   .pImageInfo = &info};
  vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
}

void Program::bind(VkCommandBuffer commands, std::size_t frame, VkFormat target,
                   const void* constants) {
  auto found = pipelines_.find(target);
  if (found == pipelines_.end()) found = pipelines_.emplace(target, make_pipeline(target)).first;
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, found->second.get());
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_.get(), 0, 1,
                          &sets_[frame], 0, nullptr);
  vkCmdPushConstants(commands, layout_.get(), both_stages, 0, options_.constants_bytes, constants);
}

}  // namespace tw::gpu
