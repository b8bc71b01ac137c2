#include "scene/view_data.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "vulkan.hpp"

namespace tw::gpu {
namespace {

float decode_srgb(float value) {
  if (value == 1) return 1;
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

/// The row that gives `scale` times the distance along `axis` from `origin`, plus `offset`.
Float4 measuring_row(Vec3 axis, Vec3 origin, float scale, float offset = 0) {
  return {axis * scale, offset - (dot(axis, origin) * scale)};
}

void describe_camera(ViewData& view, ViewCamera3D camera) {
  const Result<> sound = check_camera({.field_of_view = camera.field_of_view,
                                       .near_distance = camera.near_distance,
                                       .far_distance = camera.far_distance});
  if (!sound) throw Error{sound.error()};
  camera.rotation = to_unit(camera.rotation);
  view.eye = camera.position;
  view.right = camera.rotation * Vec3{1, 0, 0};
  view.up = camera.rotation * Vec3{0, 1, 0};
  view.forward = camera.forward();
  view.half_width = camera.half_extent().x;
  view.half_height = camera.half_extent().y;
  view.orthographic = camera.orthographic_height > 0 ? 1 : 0;
  view.near_distance = camera.near_distance;
  view.far_distance = camera.far_distance;

  const float depth_scale =
      (view.orthographic != 0 ? 1 : view.near_distance) / (view.far_distance - view.near_distance);
  view.to_clip = {
      measuring_row(view.right, view.eye, 1 / view.half_width),
      measuring_row(view.up, view.eye, -1 / view.half_height),
      measuring_row(view.forward, view.eye, -depth_scale, depth_scale * view.far_distance),
      view.orthographic != 0 ? Float4{.w = 1} : measuring_row(view.forward, view.eye, 1)};
}

void describe_environment(ViewData& view, const Environment& environment) {
  const Sky& sky = environment.sky;
  view.shadow_softness = std::clamp(environment.shadow_softness, 0.0F, 4.0F);
  view.ambient = environment.ambient;
  view.ambient_occlusion = environment.ambient_occlusion;
  view.zenith = linear_of(sky.zenith);
  view.horizon = linear_of(sky.horizon);
  view.ground = linear_of(sky.ground);
  view.clouds = sky.clouds;
  view.sky_rotation = sky.rotation;
  view.sky_intensity = sky.intensity;
  view.sky_visible = sky.visible ? 1 : 0;
  view.has_panorama = sky.panorama.empty() ? 0 : 1;
  view.fog_color = linear_of(environment.fog.color);
  view.fog_sky_blend = environment.fog.sky_blend;
  view.fog_density = std::max(environment.fog.density, 0.0F);
  view.fog_start = environment.fog.start;
}

/// Its centre's distance ahead, and its radius.
Vec2 sphere_around_slice(const ViewData& view, float from, float to) {
  const float corner_squared = length_squared(Vec2{view.half_width, view.half_height});
  if (view.orthographic != 0) {
    return {(from + to) / 2, std::sqrt(((to - from) * (to - from) / 4) + corner_squared)};
  }
  const float center = std::min(to, (from + to) * (1 + corner_squared) / 2);
  return {center, std::sqrt(((to - center) * (to - center)) + (to * to * corner_squared))};
}

}  // namespace

std::array<Float4, 3> rows_of(const Affine& affine) {
  const auto& [x, y, z, origin] = affine;
  return {{{{x.x, y.x, z.x}, origin.x}, {{x.y, y.y, z.y}, origin.y}, {{x.z, y.z, z.z}, origin.z}}};
}

Vec3 linear_of(Color color) {
  return {decode_srgb(color.r), decode_srgb(color.g), decode_srgb(color.b)};
}

const Scene3D::PlacedLight* sun_of(const Scene3D& scene) {
  const Scene3D::PlacedLight* sun = nullptr;
  for (const Scene3D::PlacedLight& each : scene.lights()) {
    if (each.light.kind != LightKind::directional) continue;
    if (sun == nullptr || each.light.intensity > sun->light.intensity) sun = &each;
  }
  return sun;
}

ViewData describe_view(const Scene3D& scene, IVec2 size_pixels) {
  ViewData view{.seconds = scene.seconds, .size = to_vec2(size_pixels)};
  describe_camera(view, scene.camera);
  describe_environment(view, scene.environment);
  if (const Scene3D::PlacedLight* sun = sun_of(scene)) {
    view.to_sun = -normalize(sun->direction);
    view.sun_color = linear_of(sun->light.color) * sun->light.intensity;
  }
  return view;
}

void fit_cascades(ViewData& view, float shadow_distance) {
  constexpr std::array<float, cascade_count + 1> splits{0, 0.1F, 0.22F, 0.48F, 1};
  constexpr float room_to_fade = 1.1F;
  const auto side = std::bit_ceil(static_cast<std::uint32_t>(view.size.y * 1.5F));
  view.cascade_side = static_cast<float>(std::clamp(side, 256U, 2048U));
  const Vec3 pole = std::abs(view.to_sun.y) < 0.99F ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
  const Vec3 across = normalize(cross(pole, view.to_sun));
  const Vec3 along = cross(view.to_sun, across);
  const float reach = std::min(shadow_distance, view.far_distance);
  for (std::size_t cascade = 0; cascade < cascade_count; ++cascade) {
    const Vec2 sphere =
        sphere_around_slice(view, reach * splits[cascade], reach * splits[cascade + 1]);
    const Vec3 center = view.eye + (view.forward * sphere.x);
    const float radius = sphere.y * room_to_fade;
    const auto snapped_row = [&](Vec3 axis) {
      const float half_side = view.cascade_side / 2;
      return Float4{axis / radius, -std::round(dot(axis, center) / radius * half_side) / half_side};
    };
    // Far towards the sun, since what casts a shadow may be well out of sight.
    const float depth = (2 * radius) + (10 * reach);
    view.to_cascade[cascade] = {snapped_row(across), snapped_row(along),
                                measuring_row(view.to_sun, center, 1 / depth, radius / depth)};
    view.cascade_radii[cascade] = radius;
  }
}

}  // namespace tw::gpu
