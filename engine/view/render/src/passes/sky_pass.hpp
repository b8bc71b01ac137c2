#pragma once

#include <optional>

#include "scene/scene_frame.hpp"

namespace tw::gpu {

/// Draws the sky, and keeps the light that it gives, which it works out only when that changes.
class SkyPass {
public:
  SkyPass(const Device& device, const Layouts& layouts);

  [[nodiscard]] ImageId add_light(const SceneFrame& shared);
  /// Inside the colour pass, wherever nothing solid was drawn.
  void draw(const SceneFrame& shared, VkCommandBuffer commands, VkDescriptorSet scene_set);

private:
  struct Source {
    Sky sky;
    Vec3 to_sun;
    Vec3 sun_color;
    std::uint64_t generation = 0;

    bool operator==(const Source&) const = default;
  };

  Program program_;
  Image light_;
  std::optional<Source> gathered_;
};

}  // namespace tw::gpu
