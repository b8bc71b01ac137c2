// The picture of a tape being wound back: cold, split into its colours, and torn by rising bands.

struct Constants {
  float2 view_origin;  // In pixels of the output, like both sizes.
  float2 view_size;
  float2 output_size;
  float strength;
  float seconds;
};

[[vk::push_constant]] ConstantBuffer<Constants> constants;
[[vk::binding(0, 0)]] Sampler2D<float4> scene;

[shader("vertex")]
float4 vertex_main(uint vertex: SV_VertexID) : SV_Position {
  return float4(float2(vertex & 1, vertex >> 1) * 4 - 1, 0, 1);
}

float3 scene_at(float2 place) {
  const float2 pixel = clamp(place * constants.view_size, 0.5, constants.view_size - 0.5);
  return scene.SampleLevel((constants.view_origin + pixel) / constants.output_size, 0).rgb;
}

[shader("fragment")]
float4 fragment_main(float4 position: SV_Position) : SV_Target {
  const float strength = constants.strength;
  const float2 place = (position.xy - constants.view_origin) / constants.view_size;
  const float line_number = floor(place.y * 180);

  const float band = saturate(1 - abs(frac(place.y * 1.5 + constants.seconds * 0.9) - 0.5) * 14);
  const float jitter = frac(line_number * line_number * 0.618 + constants.seconds * 7) - 0.5;
  const float2 torn = place + float2(band * (0.008 + jitter * 0.012) * strength, 0);

  const float2 split = float2(0.002 * strength, 0);
  const float3 color = float3(scene_at(torn + split).r, scene_at(torn - split).gb);

  const float grey = dot(color, float3(0.3, 0.59, 0.11));
  const float3 cold = lerp(color, grey * float3(0.7, 1.05, 1.35), 0.65) + float3(0, 0.02, 0.06);
  const float scan = 1 - 0.12 * step(0.5, frac(place.y * 180));
  const float2 from_center = place - 0.5;
  const float vignette = 1 - dot(from_center, from_center) * 0.9;
  return float4(lerp(color, cold * scan * vignette + band * 0.07, strength), 1);
}
