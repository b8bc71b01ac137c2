// The sky's colours, the light that comes from it, and fog.
#ifndef TICKWORK_ATMOSPHERE
#define TICKWORK_ATMOSPHERE

#include "view.slang"

// The sky's light is a column of panoramas: six of rising roughness, and then one for matt things.
static const int sky_bands = 7;
static const float sky_band_height = 96;

[[vk::binding(6, 0)]] Sampler2D<float4> sky_light;
[[vk::binding(9, 0)]] Sampler2D<float4> panorama;

float2 panorama_place(float3 direction, float turn) {
  // Straight up has no bearing, and atan2(0, 0) is undefined.
  const float bearing = atan2(direction.x, 1e-9 - direction.z);
  return float2((bearing + turn) / (2 * pi) + 0.5, acos(clamp(direction.y, -1, 1)) / pi);
}

float3 panorama_color(float3 direction, float level) {
  return panorama.SampleLevel(panorama_place(direction, view.sky_rotation), level).rgb *
         view.sky_intensity;
}

// With the glow around the sun, but not its disc, nor clouds.
float3 sky_gradient(float3 direction) {
  const float haze = exp2(-6 * max(direction.y, 0));
  // Mixed as a painter would, which keeps the middle of the gradient from going grey.
  const float3 above = lerp(sqrt(view.zenith), sqrt(view.horizon), haze);
  const float3 color = lerp(above * above, view.ground, smoothstep(0, 0.3, -direction.y));
  const float towards_sun = saturate(dot(direction, view.to_sun));
  const float glow = pow(towards_sun, 6) * (0.05 + 0.2 * haze) + pow(towards_sun, 90) * 0.25;
  return (color + view.sun_color * glow * saturate(1 + 4 * direction.y)) * view.sky_intensity;
}

float3 sky_band(float2 place, float band) {
  const float margin = 0.5 / sky_band_height;
  const float down = (band + clamp(place.y, margin, 1 - margin)) / sky_bands;
  return sky_light.SampleLevel(float2(place.x, down), 0).rgb;
}

float3 sky_diffuse(float3 normal) { return sky_band(panorama_place(normal, 0), sky_bands - 1); }

float3 sky_reflection(float3 direction, float roughness) {
  const float2 place = panorama_place(direction, 0);
  const float level = min(roughness, 0.999) * (sky_bands - 2);
  const float band = floor(level);
  float3 sharper = sky_band(place, band);
  if (band == 0 && view.has_panorama != 0) sharper = panorama_color(direction, 0);
  return lerp(sharper, sky_band(place, band + 1), level - band);
}

// How much of what is at `position` the fog lets through.
float fog_clearness(float3 position) {
  return exp(-view.fog_density * max(distance(position, view.eye) - view.fog_start, 0));
}

float3 add_fog(float3 color, float3 position) {
  if (view.fog_density <= 0) return color;
  const float3 direction = normalize(position - view.eye);
  const float3 behind = view.has_panorama != 0 ? sky_band(panorama_place(direction, 0), 2)
                                               : sky_gradient(direction);
  return lerp(lerp(view.fog_color, behind, view.fog_sky_blend), color, fog_clearness(position));
}

#endif
