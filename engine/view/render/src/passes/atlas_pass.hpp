#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <tickwork/canvas/atlas.hpp>

#include "frame.hpp"
#include "render_graph.hpp"

namespace tw::gpu {

/// Keeps the GPU's copy of the atlas up to date, sending only what is new.
class AtlasPass {
public:
  explicit AtlasPass(const Device& device) : device_(device) {}

  ImageId add_to(RenderGraph& graph, Frame& frame, const Atlas& atlas);

private:
  Image& image_for(const Atlas& atlas);

  const Device& device_;
  std::optional<Image> image_;
  std::uint64_t generation_ = 0;
  std::size_t sent_count_ = 0;
};

}  // namespace tw::gpu
