#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "device.hpp"
#include "image.hpp"

namespace tw::gpu {

inline constexpr std::size_t frames_in_flight = 2;

/// A shader that samples one image and takes push constants, with all that is needed to draw with
/// it. Its entry points are `vertex_main` and `fragment_main`, and it draws triangle strips.
class Program {
public:
  struct Options {
    std::span<const std::uint32_t> spirv;
    std::uint32_t constants_bytes = 0;
    std::uint32_t instance_bytes = 0;
    /// Of each instance. They must outlive the program.
    std::span<const VkVertexInputAttributeDescription> attributes;
    bool blend = false;  ///< Of colours premultiplied by alpha.
  };

  Program(const Device& device, const Options& options);

  /// Says which image the draws of this frame sample. Call it before the frame's first `bind`.
  void set_image(std::size_t frame, const Image& image);
  void bind(VkCommandBuffer commands, std::size_t frame, VkFormat target, const void* constants);

private:
  void make_descriptor_sets();
  [[nodiscard]] Owned<VkPipeline> make_pipeline(VkFormat target) const;

  VkDevice device_;
  Options options_;
  Owned<VkShaderModule> shader_;
  Owned<VkSampler> sampler_;
  Owned<VkDescriptorSetLayout> set_layout_;
  Owned<VkDescriptorPool> pool_;
  std::vector<VkDescriptorSet> sets_;
  Owned<VkPipelineLayout> layout_;
  std::map<VkFormat, Owned<VkPipeline>> pipelines_;
};

}  // namespace tw::gpu
