// Draws every sprite, glyph and shape. Each instance is a tw::Quad.

static const uint additive = 1;
static const uint snap = 2;
static const uint smooth = 4;
static const uint gradient = 8;
static const uint disc = 16;
static const uint textured = 32;
static const uint box = 128;
static const uint triangle_half = 256;

struct Constants {
  float2 origin;
  float2 x_axis;
  float2 y_axis;
  float2 output_size;
  float atlas_side;
};

[[vk::push_constant]] ConstantBuffer<Constants> constants;
[[vk::binding(0, 0)]] Sampler2DArray<float4> atlas;

struct Quad {
  [[vk::location(0)]] float2 corner;
  [[vk::location(1)]] float4 across_and_down;
  [[vk::location(2)]] uint4 source;
  [[vk::location(3)]] uint2 page_and_flags;
  [[vk::location(4)]] float4 color;
  [[vk::location(5)]] float4 second;
};

struct Fragment {
  float4 position : SV_Position;
  float2 place : PLACE;  // In texels of the atlas, from -1 to 1 across a disc, or a box's pixels.
  float4 color : COLOR;  // Premultiplied.
  nointerpolation float4 source : SOURCE;
  nointerpolation float4 flash : FLASH;  // Or half of a box's size.
  nointerpolation uint2 page_and_flags : FLAGS;
};

[shader("vertex")]
Fragment vertex_main(Quad quad, uint vertex: SV_VertexID) {
  const uint flags = quad.page_and_flags.y;
  if ((flags & triangle_half) != 0) vertex = min(vertex, 2);
  const float2 along = float2(vertex & 1, vertex >> 1);
  const float2 at =
      quad.corner + quad.across_and_down.xy * along.x + quad.across_and_down.zw * along.y;
  float2 pixel = constants.origin + constants.x_axis * at.x + constants.y_axis * at.y;
  // A little over a half, so that rounding errors cannot part two corners that lie on halves.
  if ((flags & snap) != 0 && constants.x_axis.y == 0) pixel = floor(pixel + 0.502);

  const float4 color = (flags & gradient) != 0 && along.y > 0 ? quad.second : quad.color;
  const float4 source = float4(quad.source);
  Fragment result;
  result.position = float4(pixel / constants.output_size * 2 - 1, 0, 1);
  result.color = float4(color.rgb * color.a, color.a);
  result.flash = quad.second;
  result.page_and_flags = quad.page_and_flags;
  if ((flags & disc) != 0) {
    result.place = along * 2 - 1;
    result.source = source / 65535;
  } else if ((flags & box) != 0) {
    const float2 size = length(constants.x_axis) *
                        float2(length(quad.across_and_down.xy), length(quad.across_and_down.zw));
    result.place = (along - 0.5) * size;
    result.source = source / 16;
    // The quad has room on every side for the blur, and for a pixel of smoothing.
    result.flash.xy = size / 2 - result.source.z - 1;
  } else {
    result.place = source.xy + source.zw * along;
    result.source = float4(source.xy + 0.5, source.xy + source.zw - 0.5);
  }
  return result;
}

float4 shade_image(Fragment fragment, float2 pixel_size) {
  float2 texel = fragment.place;
  if ((fragment.page_and_flags.y & smooth) == 0) {
    // Blend only in the one pixel that straddles two texels: crisp, and even at any scale.
    const float2 seam = floor(texel + 0.5);
    texel = seam + clamp((texel - seam) / min(pixel_size, 1), -0.5, 0.5);
  }
  // Never reach into the next frame of the sheet.
  texel = clamp(texel, fragment.source.xy, fragment.source.zw);
  const float3 where = float3(texel / constants.atlas_side, fragment.page_and_flags.x);
  const float4 color = atlas.SampleLevel(where, 0) * fragment.color;
  return float4(lerp(color.rgb, fragment.flash.rgb * color.a, fragment.flash.a), color.a);
}

float disc_coverage(Fragment fragment, float pixel_size) {
  const float hole = fragment.source.x;
  const float sweep = fragment.source.y;
  const float softness = fragment.source.z;
  const float radius = length(fragment.place);
  float coverage = saturate((1 - radius) / pixel_size);
  if (hole > 0) coverage *= saturate((radius - hole) / pixel_size + 0.5);
  if (sweep < 1) {
    const float turn = frac(atan2(fragment.place.x, -fragment.place.y) / 6.2831853);
    coverage *= step(turn, sweep);
  }
  const float fade = saturate(1 - radius * radius);
  return coverage * lerp(1, fade * fade, softness);
}

float box_coverage(Fragment fragment) {
  const float radius = fragment.source.x;
  const float thickness = fragment.source.y;
  const float blur = fragment.source.z;
  const float2 past = abs(fragment.place) - fragment.flash.xy + radius;
  const float outside = length(max(past, 0)) + min(max(past.x, past.y), 0) - radius;
  const float coverage = blur > 0 ? 1 - smoothstep(-blur, blur, outside) : saturate(0.5 - outside);
  return thickness > 0 ? coverage - saturate(0.5 - outside - thickness) : coverage;
}

[shader("fragment")]
float4 fragment_main(Fragment fragment) : SV_Target {
  const uint flags = fragment.page_and_flags.y;
  const float2 pixel_size = max(fwidth(fragment.place), 1e-6);
  float4 color = fragment.color;
  if ((flags & textured) != 0) {
    color = shade_image(fragment, pixel_size);
  } else if ((flags & disc) != 0) {
    color *= disc_coverage(fragment, pixel_size.x);
  } else if ((flags & box) != 0) {
    color *= saturate(box_coverage(fragment));
  }
  // With premultiplied blending, light that hides nothing is added.
  return float4(color.rgb, (flags & additive) != 0 ? 0 : color.a);
}
