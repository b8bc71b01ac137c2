#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/canvas/drawing.hpp>

#include "scene/scene_frame.hpp"

namespace tw::gpu {

/// Adds bloom to the scene's light, and tone maps it into the view's part of the target.
class PostPass {
public:
  PostPass(const Device& device, const Layouts& layouts);

  void add_to(const SceneFrame& shared, const Drawing& drawing, ImageId light, ImageId target);

private:
  /// It mirrors `Constants` in post.slang.
  struct Constants {
    Vec3 background;
    float exposure = 1;
    Vec2 origin;
    Vec2 size;
    float bloom = 0;
    std::uint32_t tone_mapping = 0;
    std::uint32_t is_first = 0;
  };
  struct Step {
    std::string_view entry_point;
    ImageId source{};
    ImageId wider{};
    ImageId target{};
    Constants constants;
  };

  [[nodiscard]] ImageId add_bloom(const SceneFrame& shared, ImageId light);
  void add_step(const SceneFrame& shared, const Step& step);

  Program program_;
};

}  // namespace tw::gpu
