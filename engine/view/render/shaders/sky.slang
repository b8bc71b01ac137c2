// Draws the sky, and works out the light that it gives.
#include "tickwork/atmosphere.slang"

[shader("vertex")]
float4 vertex_main(uint vertex: SV_VertexID) : SV_Position { return covering_corner(vertex); }

float lattice_value(int2 corner) {
  uint bits = uint(corner.x) * 0x9e3779b1u ^ uint(corner.y) * 0x85ebca77u;
  bits = (bits ^ (bits >> 15)) * 0xc2b2ae3du;
  return float(bits >> 8) / 16777216;
}

float smooth_noise(float2 place) {
  const int2 corner = int2(floor(place));
  const float2 along = smoothstep(float2(0), float2(1), frac(place));
  return lerp(lerp(lattice_value(corner), lattice_value(corner + int2(1, 0)), along.x),
              lerp(lattice_value(corner + int2(0, 1)), lattice_value(corner + 1), along.x), along.y);
}

float cloud_thickness(float2 place, int octaves) {
  float sum = 0;
  float weight = 0.52;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += weight * (smooth_noise(place) - 0.5);
    place = float2(1.7 * place.x + 1.2 * place.y, 1.7 * place.y - 1.2 * place.x) + 7;
    weight *= 0.48;
  }
  return sum + (view.clouds - 0.5) * 0.6;
}

float3 add_clouds(float3 sky, float3 direction, float seconds) {
  if (view.clouds <= 0 || direction.y <= 0) return sky;
  const float2 turn = float2(cos(view.sky_rotation), sin(view.sky_rotation));
  const float2 flat = direction.xz / (direction.y + 0.22) * 1.9;
  const float2 place = float2(dot(flat, turn), dot(flat, float2(-turn.y, turn.x))) + float2(seconds * 0.012, 3);
  const float thickness = cloud_thickness(place, 5);
  // The side that is nearer the top of the sky is the one that the sun lights.
  const float shaded = saturate(0.25 + 4 * (cloud_thickness(place - flat * 0.05, 3) - thickness) + 1.5 * thickness);
  const float3 lit = luminance(view.horizon) * 0.85 + view.horizon * 0.15 + min(view.sun_color, 1.5) * 0.25;
  const float3 color = lerp(lit, lerp(view.horizon, view.zenith, 0.25) * 0.7 + lit * 0.2, shaded);
  const float cover = smoothstep(0, 0.12, thickness) * smoothstep(0, 0.14, direction.y);
  return lerp(sky, color * view.sky_intensity, cover * 0.95);
}

[shader("fragment")]
float4 draw_sky(float4 pixel: SV_Position) : SV_Target {
  if (view.sky_visible == 0) return float4(0);
  float2 side = (pixel.xy / view.size * 2 - 1) * float2(view.half_width, -view.half_height);
  if (view.orthographic != 0) side *= 0.4 / view.half_height;
  const float3 direction = normalize(view.forward + view.right * side.x + view.up * side.y);
  if (view.has_panorama != 0) return float4(min(panorama_color(direction, 0), 1000), 1);
  const float disc = smoothstep(0.9996, 0.9998, dot(direction, view.to_sun)) * step(0, direction.y);
  return float4(add_clouds(sky_gradient(direction) + view.sun_color * disc * 12, direction, view.seconds), 1);
}

// Averages the sky over the lobe of a surface of this roughness, or of a matt one.
float3 blurred_sky(float3 axis, float roughness, bool matt) {
  const int count = view.has_panorama != 0 ? 64 : 24;
  float width, height;
  panorama.GetDimensions(width, height);
  float3 across, along;
  axes_around(axis, across, along);
  const float squared = pow(roughness, 4);
  float4 sum = float4(0);
  for (int index = 0; index < count; ++index) {
    const float share = (index + 0.5) / count;
    const float rise = sqrt(matt ? 1 - share : (1 - share) / (1 + (squared - 1) * share));
    const float turn = index * 2.399963;
    const float3 facet = axis * rise + (across * cos(turn) + along * sin(turn)) * sqrt(saturate(1 - rise * rise));
    const float3 direction = matt ? facet : reflect(-axis, facet);
    const float weight = matt ? 1 : max(dot(direction, axis), 0);
    // A mip whose texels are as wide as the gaps between samples, so that no sun falls through.
    const float peak = rise * rise * (squared - 1) + 1;
    const float density = matt ? rise / pi : squared / (4 * pi * peak * peak);
    const float level = 0.5 * log2(width * height / (4 * pi * count * density)) + 1;
    sum += float4(view.has_panorama != 0 ? panorama_color(direction, level) : sky_gradient(direction), 1) * weight;
  }
  return sum.rgb / sum.a;
}

[shader("fragment")]
float4 gather_sky(float4 pixel: SV_Position) : SV_Target {
  const int band = int(pixel.y / sky_band_height);
  const float bearing = (pixel.x / (2 * sky_band_height) - 0.5) * 2 * pi;
  const float fall = frac(pixel.y / sky_band_height) * pi;
  const float3 axis = float3(sin(bearing) * sin(fall), cos(fall), -cos(bearing) * sin(fall));
  float3 light = band == 0 ? add_clouds(sky_gradient(axis), axis, 0)
                           : blurred_sky(axis, float(band) / (sky_bands - 2), band == sky_bands - 1);
  if (view.has_panorama == 0) {
    // A painted sky is far bluer than the light of a real day, which has bounced off everything.
    light = lerp(light, float3(luminance(light)), lerp(0.15, 0.55, float(band) / (sky_bands - 1)));
  }
  return float4(min(light, 1000), 1);
}
