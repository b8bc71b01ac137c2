#pragma once

#include <string>
#include <string_view>

#include "vulkan.hpp"

namespace tw::gpu {

/// The driver's compiled pipelines, in a form that can be kept from one run to the next.
class PipelineCache {
public:
  /// It starts empty if `kept` is damaged, or was made by another GPU or driver.
  PipelineCache(VkDevice device, const VkPhysicalDeviceProperties& properties,
                std::string_view kept);

  [[nodiscard]] VkPipelineCache for_new_pipeline() {
    ++pipeline_count_;
    return cache_.get();
  }
  [[nodiscard]] int pipeline_count() const { return pipeline_count_; }
  [[nodiscard]] bool was_restored() const { return restored_; }
  [[nodiscard]] std::string bytes() const;

private:
  [[nodiscard]] std::string seal_of(std::string_view data) const;

  VkDevice device_;
  std::string identity_;
  Owned<VkPipelineCache> cache_;
  int pipeline_count_ = 0;
  bool restored_ = false;
};

}  // namespace tw::gpu
