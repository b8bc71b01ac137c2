#pragma once

#include <cstddef>
#include <list>
#include <vector>

#include "image.hpp"

namespace tw::gpu {

/// Keeps transient images from one frame to the next, for as long as frames ask for their shape.
class TransientImages {
public:
  explicit TransientImages(const Device& device) : device_(device) {}

  /// Once a frame: an image for each shape.
  [[nodiscard]] std::vector<Image*> provide(const std::vector<ImageShape>& shapes);

private:
  struct Kept {
    Image image;
    std::size_t last_frame = 0;
  };

  const Device& device_;
  std::list<Kept> images_;
  std::size_t frame_ = 0;
};

}  // namespace tw::gpu
