#include "program.hpp"

#include <algorithm>
#include <array>

namespace tw::gpu {
namespace {

constexpr VkPipelineViewportStateCreateInfo one_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                    VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_FRONT_FACE};
constexpr VkPipelineDynamicStateCreateInfo dynamic_area_and_faces{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = dynamic_states.size(),
    .pDynamicStates = dynamic_states.data()};

VkPipelineColorBlendAttachmentState blending(const PipelineState& state) {
  constexpr VkColorComponentFlags colors =
      VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT;
  return {.blendEnable = state.blend ? VK_TRUE : VK_FALSE,
          .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .colorWriteMask = state.writes_alpha ? colors | VK_COLOR_COMPONENT_A_BIT : colors};
}

VkPipelineVertexInputStateCreateInfo vertex_input(const VertexLayout& layout) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
          .vertexBindingDescriptionCount = static_cast<std::uint32_t>(layout.bindings.size()),
          .pVertexBindingDescriptions = layout.bindings.data(),
          .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(layout.attributes.size()),
          .pVertexAttributeDescriptions = layout.attributes.data()};
}

VkPipelineRasterizationStateCreateInfo rasterising(float depth_bias) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .depthBiasEnable = depth_bias > 0 ? VK_TRUE : VK_FALSE,
          .depthBiasConstantFactor = -16,
          .depthBiasSlopeFactor = -depth_bias,
          .lineWidth = 1};
}

VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind, VkShaderModule shader,
                                      const char* entry_point,
                                      const VkSpecializationInfo* constants = nullptr) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = kind,
          .module = shader,
          .pName = entry_point,
          .pSpecializationInfo = constants};
}

/// Slang declares StorageImageMultisample for an image that is only sampled, and some GPUs lack it.
std::vector<std::uint32_t> without_needless_capability(std::span<const std::uint32_t> spirv) {
  constexpr std::size_t header_words = 5;
  constexpr std::uint32_t declare_capability = (2U << 16U) | 17U;
  constexpr std::uint32_t storage_image_multisample = 27;
  constexpr std::uint32_t shader = 1;
  std::vector<std::uint32_t> code(spirv.begin(), spirv.end());
  for (std::size_t at = header_words; at + 1 < code.size() && code[at] == declare_capability;
       at += 2) {
    if (code[at + 1] == storage_image_multisample) code[at + 1] = shader;
  }
  return code;
}

template <class Create, class Info>
Owned<VkPipeline> compile_pipeline(const Device& device, Create create, const Info& info) {
  const auto create_one = [&](VkDevice handle, const Info* one,
                              const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
    return create(handle, device.pipeline_cache().for_new_pipeline(), 1, one, allocator, pipeline);
  };
  return {device.get(), create_one, vkDestroyPipeline, info, "compile a pipeline"};
}

}  // namespace

Program::Program(const Device& device, std::span<const std::uint32_t> spirv,
                 std::initializer_list<const SetLayout*> sets, std::uint32_t constants_bytes)
    : device_(device), spirv_(spirv), constants_bytes_(constants_bytes) {
  for (const SetLayout* set : sets) sets_.push_back(set->get());
}

void Program::load() {
  if (shader_.get() != VK_NULL_HANDLE) return;
  const VkPushConstantRange constants{.stageFlags = VK_SHADER_STAGE_ALL, .size = constants_bytes_};
  const VkPipelineLayoutCreateInfo layout{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = static_cast<std::uint32_t>(sets_.size()),
      .pSetLayouts = sets_.data(),
      .pushConstantRangeCount = constants_bytes_ > 0 ? 1U : 0U,
      .pPushConstantRanges = &constants};
  VkDevice device = device_.get();
  layout_ = {device, vkCreatePipelineLayout, vkDestroyPipelineLayout, layout, "lay out a shader"};
  const std::vector<std::uint32_t> code = without_needless_capability(spirv_);
  const VkShaderModuleCreateInfo shader{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = spirv_.size_bytes(),
                                        .pCode = code.data()};
  shader_ = {device, vkCreateShaderModule, vkDestroyShaderModule, shader, "load a shader"};
}

Owned<VkPipeline> Program::make_pipeline(const PipelineState& state, const Targets& targets) const {
  const VkSpecializationMapEntry first_constant{.size = sizeof state.specialisation};
  const VkSpecializationInfo constants{1, &first_constant, first_constant.size,
                                       &state.specialisation};
  const std::string vertex(state.vertex);
  const std::string fragment(state.fragment);
  const std::array stages{
      stage(VK_SHADER_STAGE_VERTEX_BIT, shader_.get(), vertex.c_str()),
      stage(VK_SHADER_STAGE_FRAGMENT_BIT, shader_.get(), fragment.c_str(), &constants)};
  const auto input = vertex_input(state.vertices != nullptr ? *state.vertices : VertexLayout{});
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = state.topology};
  const auto raster = rasterising(state.depth_bias);
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = static_cast<VkSampleCountFlagBits>(targets.samples)};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = targets.depth != VK_FORMAT_UNDEFINED ? VK_TRUE : VK_FALSE,
      .depthWriteEnable = state.writes_depth ? VK_TRUE : VK_FALSE,
      .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  const std::uint32_t color_count = targets.color != VK_FORMAT_UNDEFINED ? 1 : 0;
  const VkPipelineColorBlendAttachmentState attachment = blending(state);
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = color_count,
      .pAttachments = &attachment};
  const VkPipelineRenderingCreateInfo rendering{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = color_count,
      .pColorAttachmentFormats = &targets.color,
      .depthAttachmentFormat = targets.depth};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &rendering,
                                          .stageCount = fragment.empty() ? 1U : 2U,
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &one_viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic_area_and_faces,
                                          .layout = layout_.get()};
  return compile_pipeline(device_, vkCreateGraphicsPipelines, info);
}

void Program::bind(VkCommandBuffer commands, const PipelineState& state, const Targets& targets) {
  auto found = std::ranges::find_if(
      pipelines_, [&](const Made& made) { return made.targets == targets && made.state == state; });
  if (found == pipelines_.end()) {
    load();
    found = pipelines_.insert(found, {state, targets, make_pipeline(state, targets)});
  }
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, found->pipeline.get());
  vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
  vkCmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
}

void Program::bind_compute(VkCommandBuffer commands) {
  if (compute_.get() == VK_NULL_HANDLE) {
    load();
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage(VK_SHADER_STAGE_COMPUTE_BIT, shader_.get(), "main"),
        .layout = layout_.get()};
    compute_ = compile_pipeline(device_, vkCreateComputePipelines, info);
  }
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, compute_.get());
}

void Program::bind_set(VkCommandBuffer commands, std::uint32_t index, VkDescriptorSet set) const {
  const auto point = compute_.get() != VK_NULL_HANDLE ? VK_PIPELINE_BIND_POINT_COMPUTE
                                                      : VK_PIPELINE_BIND_POINT_GRAPHICS;
  vkCmdBindDescriptorSets(commands, point, layout_.get(), index, 1, &set, 0, nullptr);
}

}  // namespace tw::gpu
