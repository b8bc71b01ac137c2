// Copies depth where shaders can read it, and finds how open each point is to the sky.
#include "tickwork/view.slang"

[[vk::binding(1, 0)]] Sampler2D<float4> source;
[[vk::binding(2, 0)]] Sampler2DMS<float4> samples;

[shader("vertex")]
float4 vertex_main(uint vertex: SV_VertexID) : SV_Position { return covering_corner(vertex); }

[shader("fragment")]
float copy_depth(float4 pixel: SV_Position) : SV_Target { return source.Load(int3(int2(pixel.xy), 0)).r; }

[shader("fragment")]
float farthest_sample(float4 pixel: SV_Position) : SV_Target {
  const int2 at = int2(pixel.xy);
  return min(min(samples.Load(at, 0).r, samples.Load(at, 1).r), min(samples.Load(at, 2).r, samples.Load(at, 3).r));
}

// Right, down and ahead of the eye.
float3 seen_at(int2 pixel) {
  const float ahead = distance_of_depth(source.Load(int3(clamp(pixel, int2(0), int2(view.size) - 1), 0)).r);
  return float3((pixel + 0.5 - view.size / 2) * pixel_size_at(ahead), ahead);
}

// Towards whichever neighbour is more likely to be on the same surface.
float3 slope_at(int2 pixel, int2 stride, float3 center) {
  const float3 after = seen_at(pixel + stride) - center;
  const float3 before = center - seen_at(pixel - stride);
  if (any(pixel - stride < 0)) return after;
  return abs(after.z) < abs(before.z) && all(pixel + stride < int2(view.size)) ? after : before;
}

// At half size. Each of 4 by 4 texels looks in other directions, and `blur_openness` joins them.
[shader("fragment")]
float2 find_openness(float4 texel: SV_Position) : SV_Target {
  static const int count = 10;
  const int2 pixel = 2 * int2(texel.xy);
  const float3 center = seen_at(pixel);
  if (center.z > 0.99 * view.far) return float2(1, min(center.z, 60000));
  const float3 normal = normalize(cross(slope_at(pixel, int2(0, 2), center), slope_at(pixel, int2(2, 0), center)));
  const float pixel_size = pixel_size_at(center.z);
  const float radius = min(0.8, 0.07 * view.size.y * pixel_size);
  const int2 cell = int2(texel.xy) & 3;
  const float phase = (((cell.x * 4 + cell.y) * 7 & 15) + 0.5) / 16;
  float hidden = 0;
  for (int index = 0; index < count; ++index) {
    const float turn = index * 2.399963 + phase * 2 * pi;
    const float reach = 2 + (index + frac(phase * 5)) / count * radius / pixel_size;
    const int2 other = pixel + int2(round(float2(cos(turn), sin(turn)) * reach));
    if (any(other < 0) || any(other >= int2(view.size))) continue;
    const float3 offset = seen_at(other) - center;
    const float apart = length(offset);
    hidden += saturate((dot(offset, normal) - pixel_size) / apart - 0.1) * saturate(2 - apart / radius);
  }
  return float2(pow(saturate(1 - hidden / count), 2.5 * view.ambient_occlusion + 1e-3), min(center.z, 60000));
}

[shader("fragment")]
float2 blur_openness(float4 texel: SV_Position) : SV_Target {
  const int2 last = (int2(view.size) + 1) / 2 - 1;
  const float ahead = source.Load(int3(int2(texel.xy), 0)).g;
  float2 sum = float2(0);
  for (int tap = 0; tap < 16; ++tap) {
    const float2 found = source.Load(int3(clamp(int2(texel.xy) + int2(tap & 3, tap >> 2) - 2, int2(0), last), 0)).rg;
    sum += float2(found.x, 1) * saturate(1.5 - abs(found.y / ahead - 1) * 25);
  }
  return float2(sum.x / sum.y, ahead);
}
