#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

#include "buffer.hpp"
#include "image.hpp"

namespace tw::gpu {

inline constexpr auto uniform_slot = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
inline constexpr auto storage_slot = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
inline constexpr auto image_slot = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
inline constexpr auto structure_slot = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;

/// The kinds of a descriptor set's bindings, numbered from 0.
class SetLayout {
public:
  SetLayout(const Device& device, VkShaderStageFlags stages, std::vector<VkDescriptorType> kinds);

  [[nodiscard]] VkDescriptorSetLayout get() const { return layout_.get(); }
  [[nodiscard]] std::span<const VkDescriptorType> kinds() const { return kinds_; }

private:
  std::vector<VkDescriptorType> kinds_;
  Owned<VkDescriptorSetLayout> layout_;
};

/// What one binding holds. An empty one is left unwritten.
struct Binding {
  Binding() = default;
  Binding(const BufferRange& range) : buffer{range.buffer, range.offset, range.size_bytes} {}
  Binding(const Image& sampled, VkSampler sampler)
      : image{sampler, sampled.view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL} {}

  VkDescriptorBufferInfo buffer{};
  VkDescriptorImageInfo image{};
  VkAccelerationStructureKHR structure = VK_NULL_HANDLE;
};

/// Makes descriptor sets, which all last until `reset`.
class DescriptorPool {
public:
  explicit DescriptorPool(const Device& device) : device_(&device) {}

  [[nodiscard]] VkDescriptorSet make(const SetLayout& layout, std::span<const Binding> bindings);
  [[nodiscard]] VkDescriptorSet make(const SetLayout& layout,
                                     std::initializer_list<Binding> bindings) {
    return make(layout, std::span(bindings.begin(), bindings.size()));
  }
  void reset();

private:
  [[nodiscard]] VkDescriptorSet allocate(const SetLayout& layout);

  const Device* device_;
  std::vector<Owned<VkDescriptorPool>> pools_;
  std::size_t set_count_ = 0;
};

struct SamplerOptions {
  VkSamplerAddressMode wrap_u = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  VkSamplerAddressMode wrap_v = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  VkFilter magnify = VK_FILTER_LINEAR;
  VkFilter minify = VK_FILTER_LINEAR;
  VkSamplerMipmapMode between_mips = VK_SAMPLER_MIPMAP_MODE_NEAREST;
  bool mips = false;
  bool anisotropic = false;
  bool compares_depth = false;

  bool operator==(const SamplerOptions&) const = default;
};

/// Makes each sampler when it is first asked for.
class Samplers {
public:
  explicit Samplers(const Device& device) : device_(device) {}

  [[nodiscard]] VkSampler get(const SamplerOptions& options = {});
  [[nodiscard]] VkSampler nearest() {
    return get({.magnify = VK_FILTER_NEAREST, .minify = VK_FILTER_NEAREST});
  }

private:
  const Device& device_;
  std::vector<std::pair<SamplerOptions, Owned<VkSampler>>> made_;
};

}  // namespace tw::gpu
