// How much of a light reaches a point: by the sun's cascades, and by rays if TW_RAY_QUERY is set.
#ifndef TICKWORK_SHADOWS
#define TICKWORK_SHADOWS

#include "view.slang"

// The four cascades, two by two.
[[vk::binding(5, 0)]] Sampler2DShadow shadow_map;

float light_in_cascade(int cascade, float3 position, float3 normal) {
  const float radius = view.cascade_radii[cascade];
  const float texel = 2 * radius / view.cascade_side;
  // Lifted off the surface far enough that the filter's outer taps clear it too.
  const float slant = length(cross(normal, view.to_sun));
  const float3 lift = normal * (0.3 + slant * (1 + 1.2 * view.shadow_softness)) + view.to_sun * 0.5;
  const float3 place = to_cascade(cascade, position + lift * texel);
  const float2 center = (place.xy * 0.5 + 0.5 + float2(cascade & 1, cascade >> 1)) * 0.5;
  const float spacing = 0.5 * view.shadow_softness / view.cascade_side;
  float light = 0;
  for (int tap = 0; tap < 9; ++tap) {
    const float2 offset = float2(tap % 3, tap / 3) - 1;
    const float2 weight = 0.4 - 0.1 * abs(offset);
    light += weight.x * weight.y * shadow_map.SampleCmpLevelZero(center + offset * spacing, place.z);
  }
  return light;
}

// The finest cascade that holds the point, fading into the next at its rim.
float sunlight_at(float3 position, float3 normal) {
  if (view.cascade_side == 0) return 1;
  float light = 0;
  float unclaimed = 1;
  for (int cascade = 0; cascade < cascade_count && unclaimed > 0; ++cascade) {
    const float3 place = to_cascade(cascade, position);
    const float rim = max(abs(place.x), abs(place.y));
    const float share = place.z > 0 ? unclaimed * saturate((0.97 - rim) * 10) : 0;
    if (share > 0) light += share * light_in_cascade(cascade, position, normal);
    unclaimed -= share;
  }
  return light + unclaimed;
}

#ifdef TW_RAY_QUERY
[[vk::binding(11, 0)]] RaytracingAccelerationStructure casters;

// Three rays try the rim of the light's disc. Only where they disagree are the others needed.
float traced_light_at(float3 position, float3 normal, float3 to_light, float reach, float2 pixel) {
  static const int probes = 3;
  static const int most_rays = 12;
  float3 across, along;
  axes_around(to_light, across, along);
  // What is drawn may be a coarser level of detail, up to a pixel from what is traced.
  const float lift = 2 * pixel_size_at(distance_ahead(position));
  RayDesc ray;
  ray.Origin = position + normal * lift;
  ray.TMin = lift;
  ray.TMax = max(reach, lift);
  float clear = 0;
  int count = 0;
  while (count < most_rays) {
    const float turn = (count * 0.381966 + pixel_noise(pixel)) * 2 * pi;
    const float spread = 0.012 * view.shadow_softness * sqrt(1 - float(count) / most_rays);
    ray.Direction = to_light + (across * cos(turn) + along * sin(turn)) * spread;
    RayQuery<RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH> query;
    query.TraceRayInline(casters, RAY_FLAG_NONE, 0xff, ray);
    query.Proceed();
    if (query.CommittedStatus() == COMMITTED_NOTHING) clear += 1;
    ++count;
    if (count == probes && (clear == 0 || clear == probes)) break;
  }
  return clear / count;
}
#endif

#endif
