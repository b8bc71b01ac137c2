#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <tickwork/shader_asset/shader_asset.hpp>

#include "scene/gpu_model.hpp"
#include "scene/view_data.hpp"

namespace tw::gpu {

/// It mirrors `Instance` in instance.slang.
struct MeshInstance {
  std::array<Float4, 3> rows;
  Float4 sphere;
  Float4 tint;
  Float4 emissive_and_metallic;
  Float4 parameters_and_roughness;
  float stretch = 1;
  std::uint32_t keeps_angles = 0;
  std::uint32_t first_joint = 0;
  std::uint32_t first_weight = 0;
};

/// What instances must share to be drawn by one call.
struct BatchKey {
  const MeshPrimitive* primitive = nullptr;
  const ShaderAsset* shader = nullptr;  ///< Null for the standard one.
  AlphaMode alpha = AlphaMode::opaque;
  std::uint32_t morph_count = 0;
  bool skinned = false;
  bool mirrored = false;
  bool casts_shadows = false;

  auto operator<=>(const BatchKey&) const = default;
};

/// The instances of one primitive, which lie side by side on the GPU.
struct Batch {
  /// What the CPU culls by, kept apart so that it is quick to run through.
  struct Bounds {
    Float4 sphere;
    float stretch = 1;
  };
  struct Owner {
    std::uint32_t slot = 0;
    std::uint32_t part = 0;
  };

  BatchKey key;
  GpuModel* model = nullptr;
  VkDescriptorSet material_set = VK_NULL_HANDLE;
  std::uint32_t first_instance = 0;
  std::uint32_t capacity = 0;
  std::vector<MeshInstance> instances;
  std::vector<Bounds> bounds;
  std::vector<Owner> owners;
  std::vector<std::uint32_t> unsent;  ///< Indices into the three above.

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(instances.size()); }
  [[nodiscard]] const ModelMaterial& material() const {
    return model->asset.materials[key.primitive->material];
  }
  [[nodiscard]] bool has_triangles() const {
    return key.primitive->topology == Topology::triangles;
  }
  [[nodiscard]] bool is_blended() const { return key.alpha == AlphaMode::blend; }
  /// Whether its triangles are where the asset says, so that its clusters' bounds hold.
  [[nodiscard]] bool is_rigid() const {
    return !key.skinned && key.morph_count == 0 && key.shader == nullptr;
  }
  /// Rays cannot follow a shader or see through a texture, so the rest stay in the cascades.
  [[nodiscard]] bool is_traced(RenderProfile profile) const {
    return profile == RenderProfile::advanced && key.casts_shadows && is_rigid() &&
           key.alpha == AlphaMode::opaque;
  }
  [[nodiscard]] bool is_in_cascades(RenderProfile profile) const {
    return key.casts_shadows && !is_traced(profile);
  }
};

}  // namespace tw::gpu
