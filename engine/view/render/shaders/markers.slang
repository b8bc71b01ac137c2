// Billboards and debug lines. Each instance is a strip of four corners.
#include "tickwork/atmosphere.slang"

[[vk::binding(8, 0)]] Sampler2D<float4> scene_depth;
[[vk::binding(10, 0)]] Sampler2DArray<float4> atlas;

// It mirrors tw::gpu::BillboardData.
struct Billboard {
  [[vk::location(0)]] float4 position_and_rotation;
  [[vk::location(1)]] float4 color;  // Linear, with straight alpha.
  [[vk::location(2)]] float4 size_page_and_cover;  // Added light covers nothing.
  [[vk::location(3)]] uint4 source;
};

struct BillboardFragment {
  float4 pixel : SV_Position;
  float2 along : ALONG;
  nointerpolation float4 color : COLOR;
  nointerpolation float4 source : SOURCE;
  nointerpolation float4 ahead_depth_page_and_cover : PLACE;
};

[shader("vertex")]
BillboardFragment billboard_vertex(Billboard billboard, uint vertex: SV_VertexID) {
  const float3 center = billboard.position_and_rotation.xyz;
  const float2 size = billboard.size_page_and_cover.xy;
  const float2 turn = float2(cos(billboard.position_and_rotation.w), sin(billboard.position_and_rotation.w));
  BillboardFragment result;
  result.along = float2(vertex & 1, vertex >> 1);
  const float2 offset = (result.along - 0.5) * size;
  result.pixel = to_clip(center + view.right * (offset.x * turn.x - offset.y * turn.y) -
                         view.up * (offset.x * turn.y + offset.y * turn.x));
  result.color = float4(billboard.color.rgb, 1) * billboard.color.a * fog_clearness(center);
  result.source = float4(billboard.source);
  result.ahead_depth_page_and_cover =
      float4(distance_ahead(center), 0.2 * min(abs(size.x), abs(size.y)), billboard.size_page_and_cover.zw);
  return result;
}

[shader("fragment")]
float4 billboard_fragment(BillboardFragment fragment) : SV_Target {
  const float4 place = fragment.ahead_depth_page_and_cover;
  float4 color = float4(1 - smoothstep(0.1, 0.5, distance(fragment.along, float2(0.5))));
  if (fragment.source.z > 0) {
    float width, height, pages;
    atlas.GetDimensions(width, height, pages);
    const float2 texel = clamp(fragment.along * fragment.source.zw, 0.5, fragment.source.zw - 0.5);
    color = atlas.SampleLevel(float3((fragment.source.xy + texel) / width, place.z), 0);
    color.rgb = pow(color.rgb / max(color.a, 1e-4), 2.2) * color.a;
  }
  // It fades as it nears what is behind it, so that it shows no cut where the two meet.
  const float behind = distance_of_depth(scene_depth.Load(int3(int2(fragment.pixel.xy), 0)).r);
  return color * fragment.color * float4(1, 1, 1, place.w) * saturate((behind - place.x) / place.y);
}

// It mirrors tw::gpu::LineData.
struct Line {
  [[vk::location(0)]] float4 from_and_thickness;
  [[vk::location(1)]] float4 to_and_on_top;
  [[vk::location(2)]] float4 color;
};

struct LineFragment {
  float4 pixel : SV_Position;
  nointerpolation float4 color : COLOR;
};

[shader("vertex")]
LineFragment line_vertex(Line line, uint vertex: SV_VertexID) {
  // Cut at the near plane, since an end behind the eye has no place on the screen.
  const float3 from = line.from_and_thickness.xyz;
  const float3 to = line.to_and_on_top.xyz;
  const float2 clearance = float2(distance_ahead(from), distance_ahead(to)) - view.near * 1.01;
  const float3 cut = lerp(from, to, clearance.x / (clearance.x - clearance.y));
  const float4 first = to_clip(clearance.x < 0 ? cut : from);
  const float4 last = to_clip(clearance.y < 0 ? cut : to);
  const float2 run = normalize((last.xy / last.w - first.xy / first.w) * view.size + 1e-6);

  LineFragment result;
  result.pixel = (vertex & 1) == 0 ? first : last;
  const float side = (vertex & 2) == 0 ? -1 : 1;
  result.pixel.xy += float2(-run.y, run.x) * side * line.from_and_thickness.w / view.size * result.pixel.w;
  // A little nearer, so that a line on a surface shows.
  const float nearer = result.pixel.z * (view.orthographic != 0 ? 1.00002 : 1.003);
  result.pixel.z = line.to_and_on_top.w != 0 ? result.pixel.w : min(nearer, result.pixel.w);
  if (all(clearance < 0)) result.pixel = float4(0, 0, -1, 1);
  result.color = float4(line.color.rgb, 1) * line.color.a;
  return result;
}

[shader("fragment")]
float4 line_fragment(LineFragment fragment) : SV_Target { return fragment.color; }
