#pragma once

#include <memory>

#include "scene/scene_frame.hpp"

namespace tw::gpu {

/// Builds the depth pyramid that pyramid.slang describes.
class PyramidPass {
public:
  explicit PyramidPass(const Device& device);

  [[nodiscard]] BufferId add_to(const SceneFrame& shared, ImageId depth_copy);

private:
  SetLayout layout_;
  Program program_;
  std::shared_ptr<Buffer> pyramid_;
};

}  // namespace tw::gpu
