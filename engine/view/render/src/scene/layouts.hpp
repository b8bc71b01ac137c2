#pragma once

#include "descriptors.hpp"

namespace tw::gpu {

/// The bindings of the set that the shaders in shaders/include share.
struct SceneBindings {
  Binding view;
  Binding instances;
  Binding deformations;
  Binding lights;
  Binding light_cells;
  Binding shadow_map;
  Binding sky_light;
  Binding ambient_occlusion;
  Binding scene_depth;
  Binding panorama;
  Binding atlas;
  Binding casters;  ///< Only on a device that traces rays.
};

/// The sets that more than one pass uses.
struct Layouts {
  explicit Layouts(const Device& device);

  [[nodiscard]] VkDescriptorSet make_scene_set(DescriptorPool& pool,
                                               const SceneBindings& set) const;

  SetLayout scene;
  SetLayout material;  ///< Its numbers, the model's morph deltas, and five maps.
  SetLayout clusters;  ///< A model's levels of detail, and its clusters.
  SetLayout screen;    ///< The view, and two images.
};

}  // namespace tw::gpu
