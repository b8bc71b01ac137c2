#pragma once

#include <array>
#include <cstdint>

#include <tickwork/hash/name.hpp>
#include <tickwork/math/vec.hpp>

namespace tw {

enum class MapWrap : std::uint8_t { repeat, clamp, mirror };
enum class MapFilter : std::uint8_t { linear, nearest };
enum class MapMips : std::uint8_t { linear, nearest, none };

struct MapSampler {
  MapWrap wrap_u = MapWrap::repeat;
  MapWrap wrap_v = MapWrap::repeat;
  MapFilter magnify = MapFilter::linear;
  MapFilter minify = MapFilter::linear;
  MapMips mips = MapMips::linear;

  bool operator==(const MapSampler&) const = default;
};

struct MaterialMap {
  Name texture;  ///< A `TextureAsset`, or empty if the material has no such map.
  MapSampler sampler;
  std::uint8_t uv_set = 0;  ///< 0 or 1.
  /// The texture is read at `u_axis * u + v_axis * v + offset`.
  Vec2 u_axis{1, 0};
  Vec2 v_axis{0, 1};
  Vec2 offset;
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// glTF's metallic-roughness material. Colours are linear, and each factor multiplies its map.
struct ModelMaterial {
  Name name;
  std::array<float, 4> base_color{1, 1, 1, 1};  ///< Vertex colours multiply it too.
  float metallic = 1;
  float roughness = 1;
  float normal_scale = 1;
  float occlusion_strength = 1;
  Vec3 emissive;  ///< With its strength multiplied in, so it may pass 1.
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;

  MaterialMap base_color_map;
  MaterialMap metallic_roughness_map;  ///< Roughness is green, and metalness is blue.
  MaterialMap normal_map;
  MaterialMap occlusion_map;  ///< Red.
  MaterialMap emissive_map;

  /// In the order above.
  [[nodiscard]] std::array<const MaterialMap*, 5> maps() const {
    return {&base_color_map, &metallic_roughness_map, &normal_map, &occlusion_map, &emissive_map};
  }
};

}  // namespace tw
