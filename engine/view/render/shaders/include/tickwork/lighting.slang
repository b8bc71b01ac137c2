// glTF's metallic-roughness shading, by the sky and by the lights of the pixel's cell.
#ifndef TICKWORK_LIGHTING
#define TICKWORK_LIGHTING

#include "atmosphere.slang"
#include "shadows.slang"
#include "surface.slang"

static const uint3 light_grid = uint3(16, 9, 24);
static const uint light_casts_shadows = 1;
static const uint light_is_sun = 2;

// It mirrors tw::gpu::LightData.
struct Light {
  float4 position_and_range;  // A range of 0 marks a directional light.
  float4 color_and_cone_scale;
  float4 direction_and_cone_offset;
  uint4 flags;
};

[[vk::binding(3, 0)]] StructuredBuffer<Light> lights;
// For each cell, a bit for each light.
[[vk::binding(4, 0)]] StructuredBuffer<uint> light_cells;
// At half size: openness, and the distance that it was found at.
[[vk::binding(7, 0)]] Sampler2D<float4> ambient_occlusion;

// Scaled by pi, so that a light of 1 makes white white.
float3 reflected_share(Surface surface, float3 to_eye, float3 to_light) {
  const float3 halfway = normalize(to_eye + to_light);
  const float facing_light = saturate(dot(surface.normal, to_light));
  const float facing_eye = max(dot(surface.normal, to_eye), 1e-4);
  const float facing_halfway = saturate(dot(surface.normal, halfway));
  const float width = surface.roughness * surface.roughness;
  const float squared = width * width;
  const float peak = facing_halfway * facing_halfway * (squared - 1) + 1;
  const float facets = squared / max(peak * peak, 1e-12);
  const float unshaded =
      0.5 / (facing_light * sqrt(facing_eye * facing_eye * (1 - squared) + squared) +
             facing_eye * sqrt(facing_light * facing_light * (1 - squared) + squared));
  const float3 head_on = lerp(float3(0.04), surface.color, surface.metallic);
  const float3 fresnel = lerp(head_on, float3(1), pow(saturate(1 - dot(to_eye, halfway)), 5));
  const float3 matt = surface.color * (1 - surface.metallic) * (1 - fresnel);
  return (matt + fresnel * min(facets * unshaded, 200)) * facing_light;
}

float3 light_from(Light light, Surface surface, SurfacePoint at, float2 pixel) {
  float3 to_light = -light.direction_and_cone_offset.xyz;
  float strength = 1;
  float reach = 1e5;
  if (light.position_and_range.w > 0) {
    const float3 offset = light.position_and_range.xyz - at.position;
    reach = max(length(offset), 0.01);
    const float cone = saturate(dot(to_light, offset / reach) * light.color_and_cone_scale.w +
                                light.direction_and_cone_offset.w);
    const float fade = saturate(1 - pow(reach / light.position_and_range.w, 4));
    strength = cone * cone * fade * fade / (reach * reach);
    to_light = offset / reach;
  }
  if (strength <= 0 || dot(surface.normal, to_light) <= 0) return float3(0);
  if ((light.flags.x & light_is_sun) != 0) strength *= sunlight_at(at.position, at.normal);
#ifdef TW_RAY_QUERY
  if ((light.flags.x & light_casts_shadows) != 0 && strength > 0) {
    strength *= traced_light_at(at.position, at.normal, to_light, reach, pixel);
  }
#endif
  return light.color_and_cone_scale.rgb * strength * reflected_share(surface, at.to_eye, to_light);
}

float3 direct_light(Surface surface, SurfacePoint at, float2 pixel) {
  const float slice = log2(max(distance_ahead(at.position) / view.near, 1)) * view.slices_per_octave;
  const uint3 cell = min(uint3(uint2(pixel / view.size * light_grid.xy), uint(slice)), light_grid - 1);
  const uint first = ((cell.z * light_grid.y + cell.y) * light_grid.x + cell.x) * view.light_words;
  float3 total = float3(0);
  for (uint word = 0; word < view.light_words; ++word) {
    for (uint bits = light_cells[first + word]; bits != 0; bits &= bits - 1) {
      total += light_from(lights[32 * word + firstbitlow(bits)], surface, at, pixel);
    }
  }
  return total;
}

// Of the four nearest texels, those that lie on this surface count.
float openness_at(float2 pixel, float ahead) {
  if (view.ambient_occlusion <= 0) return 1;
  const float2 place = pixel * 0.5 - 0.25;
  const int2 last = (int2(view.size) + 1) / 2 - 1;
  float2 sum = float2(1e-5);
  for (int tap = 0; tap < 4; ++tap) {
    const int2 corner = int2(tap & 1, tap >> 1);
    const float2 found = ambient_occlusion.Load(int3(min(int2(place) + corner, last), 0)).rg;
    const float2 near = 1.01 - abs(frac(place) - corner);
    sum += float2(found.x, 1) * near.x * near.y * saturate(1 - abs(found.y / ahead - 1) * 20);
  }
  return sum.x / sum.y;
}

float3 ambient_light(Surface surface, float3 to_eye) {
  const float facing = saturate(dot(surface.normal, to_eye));
  const float gloss = 1 - surface.roughness;
  const float3 head_on = lerp(float3(0.04), surface.color, surface.metallic);
  // Rough surfaces gain less at grazing angles.
  const float3 fresnel = lerp(head_on, max(head_on, gloss * gloss), pow(1 - facing, 5));
  const float3 mirrored =
      normalize(lerp(reflect(-to_eye, surface.normal), surface.normal, pow(surface.roughness, 4)));
  const float3 matt = surface.color * (1 - surface.metallic) * (1 - fresnel);
  return (matt * sky_diffuse(surface.normal) + fresnel * sky_reflection(mirrored, surface.roughness)) *
         surface.occlusion * view.ambient;
}

#endif
