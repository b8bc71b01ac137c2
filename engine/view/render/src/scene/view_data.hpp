#pragma once

#include <array>
#include <cstdint>

#include <tickwork/scene_3d/scene_3d.hpp>

namespace tw::gpu {

inline constexpr std::uint32_t cascade_count = 4;

/// A shader's float4: a row of a matrix, a sphere or a colour.
struct Float4 {
  Vec3 xyz;
  float w = 0;

  [[nodiscard]] float apply(Vec3 point) const { return dot(xyz, point) + w; }
};

[[nodiscard]] std::array<Float4, 3> rows_of(const Affine& affine);
[[nodiscard]] Vec3 linear_of(Color color);

/// It mirrors `View` in view.slang, which explains it.
struct ViewData {
  std::array<Float4, 4> to_clip;
  Vec3 eye;
  float seconds = 0;
  Vec3 right;
  float half_width = 0;
  Vec3 up;
  float half_height = 0;
  Vec3 forward;
  std::uint32_t orthographic = 0;
  Vec2 size;
  float near_distance = 0;
  float far_distance = 0;

  Vec3 to_sun{0, 1, 0};
  float shadow_softness = 0;
  Vec3 sun_color;
  float ambient = 0;
  Vec3 zenith;
  float clouds = 0;
  Vec3 horizon;
  float sky_rotation = 0;
  Vec3 ground;
  float sky_intensity = 0;
  Vec3 fog_color;
  float fog_sky_blend = 0;
  float fog_density = 0;
  float fog_start = 0;
  std::uint32_t sky_visible = 0;
  std::uint32_t has_panorama = 0;

  std::array<std::array<Float4, 3>, cascade_count> to_cascade;
  std::array<float, cascade_count> cascade_radii{};
  float cascade_side = 0;
  float ambient_occlusion = 0;
  float slices_per_octave = 0;
  std::uint32_t light_words = 0;

  /// Right, down and ahead of the eye.
  [[nodiscard]] Vec3 seen_from_eye(Vec3 position) const {
    const Vec3 offset = position - eye;
    return {dot(offset, right), -dot(offset, up), dot(offset, forward)};
  }
  /// How many metres one pixel covers, that far ahead.
  [[nodiscard]] float pixel_size_at(float ahead) const {
    return (orthographic != 0 ? 1 : ahead) * 2 * half_height / size.y;
  }
};

/// The brightest directional light, or null.
[[nodiscard]] const Scene3D::PlacedLight* sun_of(const Scene3D& scene);

/// All but the cascades and the grid of lights.
[[nodiscard]] ViewData describe_view(const Scene3D& scene, IVec2 size_pixels);

/// Each cascade holds a sphere around one slice of the view, so it keeps its size as the camera
/// turns, and it moves by whole texels, so that the edges of shadows stand still.
void fit_cascades(ViewData& view, float shadow_distance);

}  // namespace tw::gpu
