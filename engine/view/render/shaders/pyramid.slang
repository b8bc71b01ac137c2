// Builds one level of the depth pyramid.
#include "tickwork/pyramid.slang"

struct Constants {
  uint level;
};

[[vk::push_constant]] ConstantBuffer<Constants> constants;
[[vk::binding(1, 0)]] Sampler2D<float4> scene_depth;
[[vk::binding(2, 0)]] RWStructuredBuffer<float> pyramid;

[shader("compute")]
[numthreads(8, 8, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
  const uint level = constants.level;
  const uint2 size = pyramid_size(level);
  if (any(thread.xy >= size)) return;
  float farthest = 1;
  if (level == 0) {
    for (uint tap = 0; tap < 16; ++tap) {
      const uint2 pixel = min(4 * thread.xy + uint2(tap & 3, tap >> 2), uint2(view.size) - 1);
      farthest = min(farthest, scene_depth.Load(int3(int2(pixel), 0)).r);
    }
  } else {
    const uint2 below = pyramid_size(level - 1);
    const uint start = pyramid_start(level - 1);
    for (uint tap = 0; tap < 4; ++tap) {
      const uint2 texel = min(2 * thread.xy + uint2(tap & 1, tap >> 1), below - 1);
      farthest = min(farthest, pyramid[start + texel.y * below.x + texel.x]);
    }
  }
  pyramid[pyramid_start(level) + thread.y * size.x + thread.x] = farthest;
}
