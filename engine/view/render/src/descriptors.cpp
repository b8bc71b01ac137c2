#include "descriptors.hpp"

#include <algorithm>
#include <array>

#include <tickwork/core/fault.hpp>

namespace tw::gpu {
namespace {

constexpr std::uint32_t sets_in_pool = 64;
constexpr std::uint32_t most_bindings = 12;
constexpr std::uint32_t most_of_a_kind = 6;

}  // namespace

SetLayout::SetLayout(const Device& device, VkShaderStageFlags stages,
                     std::vector<VkDescriptorType> kinds)
    : kinds_(std::move(kinds)) {
  TW_ASSERT(kinds_.size() <= most_bindings);
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (const VkDescriptorType kind : kinds_) {
    TW_ASSERT(std::ranges::count(kinds_, kind) <= most_of_a_kind);
    bindings.push_back({static_cast<std::uint32_t>(bindings.size()), kind, 1, stages});
  }
  const VkDescriptorSetLayoutCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = static_cast<std::uint32_t>(bindings.size()),
      .pBindings = bindings.data()};
  layout_ = {device.get(), vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, info,
             "lay out descriptors"};
}

VkDescriptorSet DescriptorPool::allocate(const SetLayout& layout) {
  const std::size_t pool = set_count_++ / sets_in_pool;
  if (pool == pools_.size()) {
    constexpr std::uint32_t count = sets_in_pool * most_of_a_kind;
    constexpr auto sizes = std::to_array<VkDescriptorPoolSize>({{uniform_slot, count},
                                                                {storage_slot, count},
                                                                {image_slot, count},
                                                                {structure_slot, count}});
    const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = sets_in_pool,
                                          .poolSizeCount = device_->traces_rays() ? 4U : 3U,
                                          .pPoolSizes = sizes.data()};
    pools_.emplace_back(device_->get(), vkCreateDescriptorPool, vkDestroyDescriptorPool, info,
                        "pool descriptors");
  }
  VkDescriptorSetLayout handle = layout.get();
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pools_[pool].get(),
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &handle};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vkAllocateDescriptorSets(device_->get(), &info, &set), "allocate descriptors");
  return set;
}

VkDescriptorSet DescriptorPool::make(const SetLayout& layout, std::span<const Binding> bindings) {
  VkDescriptorSet set = allocate(layout);
  std::array<VkWriteDescriptorSet, most_bindings> updates{};
  VkWriteDescriptorSetAccelerationStructureKHR structure{
      .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
      .accelerationStructureCount = 1};
  std::uint32_t count = 0;
  for (std::uint32_t index = 0; index < bindings.size(); ++index) {
    const Binding& binding = bindings[index];
    if (binding.structure != VK_NULL_HANDLE) {
      structure.pAccelerationStructures = &binding.structure;
    } else if (binding.buffer.buffer == VK_NULL_HANDLE &&
               binding.image.imageView == VK_NULL_HANDLE) {
      continue;
    }
    updates[count++] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                        .pNext = binding.structure != VK_NULL_HANDLE ? &structure : nullptr,
                        .dstSet = set,
                        .dstBinding = index,
                        .descriptorCount = 1,
                        .descriptorType = layout.kinds()[index],
                        .pImageInfo = &binding.image,
                        .pBufferInfo = &binding.buffer};
  }
  vkUpdateDescriptorSets(device_->get(), count, updates.data(), 0, nullptr);
  return set;
}

void DescriptorPool::reset() {
  for (const auto& pool : pools_) vkResetDescriptorPool(device_->get(), pool.get(), 0);
  set_count_ = 0;
}

VkSampler Samplers::get(const SamplerOptions& options) {
  for (const auto& [known, sampler] : made_) {
    if (known == options) return sampler.get();
  }
  const bool anisotropic = options.anisotropic && device_.features().anisotropy;
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = options.magnify,
                                 .minFilter = options.minify,
                                 .mipmapMode = options.between_mips,
                                 .addressModeU = options.wrap_u,
                                 .addressModeV = options.wrap_v,
                                 .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                 .anisotropyEnable = anisotropic ? VK_TRUE : VK_FALSE,
                                 .maxAnisotropy = 8,
                                 .compareEnable = options.compares_depth ? VK_TRUE : VK_FALSE,
                                 .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
                                 // A quarter still lets it tell magnifying from minifying.
                                 .maxLod = options.mips ? VK_LOD_CLAMP_NONE : 0.25F};
  made_.emplace_back(options, Owned<VkSampler>(device_.get(), vkCreateSampler, vkDestroySampler,
                                               info, "make a sampler"));
  return made_.back().second.get();
}

}  // namespace tw::gpu
