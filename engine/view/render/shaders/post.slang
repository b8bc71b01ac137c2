// Bloom, and the step from light to the colours of a screen.
#include "tickwork/view.slang"

// It mirrors tw::gpu::PostConstants.
struct Constants {
  float3 background;
  float exposure;
  float2 origin;  // Of the part of the target that is drawn, in pixels.
  float2 size;
  float bloom;
  uint tone_mapping;
  uint is_first;
};

[[vk::push_constant]] ConstantBuffer<Constants> constants;
[[vk::binding(1, 0)]] Sampler2D<float4> source;
[[vk::binding(2, 0)]] Sampler2D<float4> wider;

[shader("vertex")]
float4 vertex_main(uint vertex: SV_VertexID) : SV_Position { return covering_corner(vertex); }

float peak_of(float3 color) { return max(color.r, max(color.g, color.b)); }

// What is brighter than white, with a soft start, and capped so that one pixel cannot flare.
float3 overflow_of(float3 light) {
  const float3 color = light * constants.exposure;
  const float peak = max(peak_of(color), 1e-4);
  const float over = max(peak - 0.9, 0);
  return color / peak * min(over * over / (over + 0.8), 12);
}

[shader("fragment")]
float4 shrink(float4 pixel: SV_Position) : SV_Target {
  float3 sum = float3(0);
  for (int tap = 0; tap < 4; ++tap) {
    const float2 offset = float2(tap & 1, tap >> 1) - 0.5;
    const float3 light = source.SampleLevel((pixel.xy + offset) / constants.size, 0).rgb;
    sum += constants.is_first != 0 ? overflow_of(light) : light;
  }
  return float4(sum / 4, 1);
}

[shader("fragment")]
float4 spread(float4 pixel: SV_Position) : SV_Target {
  float3 sum = float3(0);
  for (int tap = 0; tap < 4; ++tap) {
    const float2 offset = float2(tap & 1, tap >> 1) * 2 - 1;
    sum += wider.SampleLevel((pixel.xy + offset * 1.2) / constants.size, 0).rgb;
  }
  return float4(lerp(source.Load(int3(int2(pixel.xy), 0)).rgb, sum / 4, 0.75), 1);
}

// Straight up to a shoulder, and then ever flatter and paler, with the hue kept.
float3 neutral_tone(float3 color) {
  static const float shoulder = 0.75;
  const float peak = peak_of(color);
  if (peak <= shoulder) return color;
  const float over = (peak - shoulder) / (1 - shoulder);
  const float shown = shoulder + (1 - shoulder) * over / (1 + over);
  const float lost = (peak - shown) * (peak - shown);
  return lerp(color * (shown / peak), float3(shown), lost / (lost + 16));
}

// An S for each channel, which leaves middle grey where it is.
float3 filmic_tone(float3 color) {
  const float3 steep = pow(lerp(color, float3(luminance(color)), 0.06), 1.5);
  return steep / (steep + 0.348);
}

float3 to_srgb(float3 linear) {
  return select(linear <= 0.0031308, linear * 12.92, 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

[shader("fragment")]
float4 tone_map(float4 position: SV_Position) : SV_Target {
  const float2 pixel = position.xy - constants.origin;
  const float4 light = source.Load(int3(int2(pixel), 0));
  float3 color = light.rgb * constants.exposure;
  if (constants.bloom > 0) color += wider.SampleLevel(pixel / constants.size, 0).rgb * 2 * constants.bloom;
  color = max(color, 0);
  if (constants.tone_mapping == 0) color = neutral_tone(color);
  if (constants.tone_mapping == 1) color = filmic_tone(color);
  color = saturate(color + constants.background * (1 - light.a));
  // Noise of under one step hides the bands in a slow gradient.
  return float4(to_srgb(color) + (pixel_noise(pixel) - 0.5) * (0.9 / 255), 1);
}
