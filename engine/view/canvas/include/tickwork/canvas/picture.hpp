#pragma once

#include <cstdint>
#include <memory>

#include <tickwork/content/assets.hpp>

namespace tw {

/// Pixels that were made while the program ran, such as a thumbnail, for `Canvas::picture`. They
/// are sent to the GPU when first drawn, so keep it from frame to frame. Copies share the pixels.
class Picture {
public:
  Picture() = default;  ///< Draws nothing.
  explicit Picture(ImageAsset image);

  /// Null if there is none.
  [[nodiscard]] const ImageAsset* image() const { return image_.get(); }
  [[nodiscard]] std::uint64_t id() const { return id_; }

private:
  std::shared_ptr<const ImageAsset> image_;
  std::uint64_t id_ = 0;
};

}  // namespace tw
