#pragma once

#include <tickwork/content/assets.hpp>

#include "host_buffer.hpp"
#include "render_graph.hpp"

namespace tw::gpu {

/// Brings an RGBA8 image back to the CPU.
class ReadbackPass {
public:
  explicit ReadbackPass(const Device& device) : buffer_(device, VK_BUFFER_USAGE_TRANSFER_DST_BIT) {}

  /// The GPU must have finished the last frame that had this pass.
  void add_to(RenderGraph& graph, ImageId source);
  /// Once the frame has finished.
  [[nodiscard]] ImageAsset image() const;

private:
  [[nodiscard]] std::size_t size_bytes() const {
    return std::size_t{4} * shape_.width * shape_.height;
  }

  HostBuffer buffer_;
  ImageShape shape_;
};

}  // namespace tw::gpu
