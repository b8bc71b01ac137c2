#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "descriptors.hpp"
#include "device.hpp"

namespace tw::gpu {

/// What a pass draws into.
struct Targets {
  VkFormat color = VK_FORMAT_UNDEFINED;
  VkFormat depth = VK_FORMAT_UNDEFINED;
  std::uint32_t samples = 1;

  bool operator==(const Targets&) const = default;
};

struct VertexLayout {
  std::span<const VkVertexInputBindingDescription> bindings;
  std::span<const VkVertexInputAttributeDescription> attributes;
};

/// All that tells one of a program's pipelines from another. Names and layouts are constants.
struct PipelineState {
  std::string_view vertex = "vertex_main";
  std::string_view fragment = "fragment_main";  ///< Empty for depth alone.
  const VertexLayout* vertices = nullptr;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
  bool blend = false;  ///< Of colours premultiplied by alpha.
  bool writes_alpha = true;
  bool writes_depth = false;  ///< Where there is a depth target, it is always tested.
  float depth_bias = 0;       ///< Away from the eye, in pixels of slope.
  std::uint32_t specialisation = 0;

  bool operator==(const PipelineState&) const = default;
};

/// A shader, and the pipelines made from its entry points. Nothing is loaded until it is bound.
class Program {
public:
  /// The code and the layouts must outlive it.
  Program(const Device& device, std::span<const std::uint32_t> spirv,
          std::initializer_list<const SetLayout*> sets, std::uint32_t constants_bytes = 0);

  /// It draws both faces, until `vkCmdSetCullMode` says otherwise.
  void bind(VkCommandBuffer commands, const PipelineState& state, const Targets& targets);
  /// A program that computes has one entry point, `main`.
  void bind_compute(VkCommandBuffer commands);

  /// These two follow a `bind`.
  void bind_set(VkCommandBuffer commands, std::uint32_t index, VkDescriptorSet set) const;
  template <class Constants>
  void push(VkCommandBuffer commands, const Constants& constants) const {
    vkCmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_ALL, 0, sizeof constants,
                       &constants);
  }

private:
  struct Made {
    PipelineState state;
    Targets targets;
    Owned<VkPipeline> pipeline;
  };

  void load();
  [[nodiscard]] Owned<VkPipeline> make_pipeline(const PipelineState& state,
                                                const Targets& targets) const;

  const Device& device_;
  std::span<const std::uint32_t> spirv_;
  std::vector<VkDescriptorSetLayout> sets_;
  std::uint32_t constants_bytes_;
  Owned<VkShaderModule> shader_;
  Owned<VkPipelineLayout> layout_;
  std::vector<Made> pipelines_;
  Owned<VkPipeline> compute_;
};

}  // namespace tw::gpu
