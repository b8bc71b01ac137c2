#pragma once

#include "scene/mesh_drawer.hpp"

namespace tw::gpu {

/// Draws the depth of solid things, so that the colour pass shades each pixel once.
void add_depth_pass(const SceneFrame& shared, MeshDrawer& drawer, DrawSet set, ImageId depth,
                    Use use);

/// The passes that read depth.
class DepthReaders {
public:
  DepthReaders(const Device& device, const Layouts& layouts);

  /// The depth drawn so far, with the farthest of each pixel's samples.
  [[nodiscard]] ImageId add_copy(const SceneFrame& shared, ImageId depth);
  /// Ambient occlusion, at half size, from such a copy.
  [[nodiscard]] ImageId add_occlusion(const SceneFrame& shared, ImageId copy);

private:
  ImageId add_step(const SceneFrame& shared, std::string_view entry_point, const Pass::Need& source,
                   const ImageShape& shape);

  Program program_;
};

}  // namespace tw::gpu
