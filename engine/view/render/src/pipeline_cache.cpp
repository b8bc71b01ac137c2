#include "pipeline_cache.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/name.hpp>

namespace tw::gpu {

PipelineCache::PipelineCache(VkDevice device, const VkPhysicalDeviceProperties& properties,
                             std::string_view kept)
    : device_(device),
      identity_(
          concat({properties.vendorID, " ", properties.deviceID, " ", properties.driverVersion, " ",
                  std::string(std::begin(properties.pipelineCacheUUID),
                              std::end(properties.pipelineCacheUUID))})) {
  // Drivers trust this data, and some crash on a damaged copy.
  const std::string_view data = kept.substr(std::min(seal_of({}).size(), kept.size()));
  restored_ = kept.starts_with(seal_of(data));
  const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                       .initialDataSize = restored_ ? data.size() : 0,
                                       .pInitialData = restored_ ? data.data() : nullptr};
  cache_ = {device, vkCreatePipelineCache, vkDestroyPipelineCache, info, "make a pipeline cache"};
}

std::string PipelineCache::seal_of(std::string_view data) const {
  return concat(
      {"tickwork pipelines 1 ", to_hex(name_id(identity_)), " ", to_hex(name_id(data)), "\n"});
}

std::string PipelineCache::bytes() const {
  std::size_t size_bytes = 0;
  vkGetPipelineCacheData(device_, cache_.get(), &size_bytes, nullptr);
  std::string data(size_bytes, '\0');
  vkGetPipelineCacheData(device_, cache_.get(), &size_bytes, data.data());
  data.resize(size_bytes);
  return seal_of(data) + data;
}

}  // namespace tw::gpu
