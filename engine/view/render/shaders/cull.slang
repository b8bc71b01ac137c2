// Decides which clusters of one batch's instances are drawn, and writes the indirect draws.
// A cluster has one draw, whose instances are listed in a stretch of `visible` of its own.
#include "tickwork/instance.slang"
#include "tickwork/pyramid.slang"

static const uint early_phase = 0;  // What was seen in the last frame.
static const uint late_phase = 1;  // What else is not hidden by that.
static const uint shadow_phase = 2;
static const uint threads_in_row = 64 * 1024;

// It mirrors tw::gpu::CullConstants.
struct Constants {
  uint phase;
  uint first_instance;
  uint instance_count;
  uint lanes;  // Threads for each instance: its most clusters, or the cascades.
  uint first_lod;
  uint lod_count;
  uint by_clusters;
  uint one_sided;
  uint first_draw;
  uint first_visible;
  uint first_history;
  uint has_triangles;
};

struct Lod {
  uint first_index, index_count, first_cluster, cluster_count;
  float error;
};

struct Cluster {
  uint first_index, index_count;
  float x, y, z, radius;
  float axis_x, axis_y, axis_z, cone_cutoff;
};

[[vk::push_constant]] ConstantBuffer<Constants> constants;
// Five words each. The first of all counts triangles.
[[vk::binding(2, 0)]] RWStructuredBuffer<uint> draws;
[[vk::binding(3, 0)]] RWStructuredBuffer<uint> visible;
[[vk::binding(4, 0)]] RWStructuredBuffer<uint> history;
[[vk::binding(5, 0)]] StructuredBuffer<float> pyramid;
[[vk::binding(0, 1)]] StructuredBuffer<Lod> lods;
[[vk::binding(1, 1)]] StructuredBuffer<Cluster> clusters;

float3 seen_from_eye(float3 position) {
  const float3 offset = position - view.eye;
  return float3(dot(offset, view.right), -dot(offset, view.up), dot(offset, view.forward));
}

bool in_view(float4 sphere) {
  const float3 seen = seen_from_eye(sphere.xyz);
  const float2 half = float2(view.half_width, view.half_height);
  const float2 reach = view.orthographic != 0 ? half + sphere.w : half * seen.z + sqrt(1 + half * half) * sphere.w;
  return all(abs(seen.xy) <= reach) && seen.z + sphere.w >= view.near && seen.z - sphere.w <= view.far;
}

bool in_cascade(int cascade, float4 sphere) {
  const float3 place = to_cascade(cascade, sphere.xyz);
  return all(abs(place.xy) <= 1 + sphere.w / view.cascade_radii[cascade]) &&
         place.z + sphere.w * length(view.to_cascade[3 * cascade + 2].xyz) >= 0;
}

bool is_hidden(float4 sphere) {
  const float3 seen = seen_from_eye(sphere.xyz);
  const float nearest = seen.z - sphere.w;
  if (nearest <= view.near) return false;
  const float2 scales = 1 / float2(pixel_size_at(nearest), pixel_size_at(seen.z + sphere.w));
  const float2 low = min((seen.xy - sphere.w) * scales.x, (seen.xy - sphere.w) * scales.y);
  const float2 high = max((seen.xy + sphere.w) * scales.x, (seen.xy + sphere.w) * scales.y);
  uint2 first = uint2(clamp(low + view.size / 2 - 1, float2(0), view.size - 1)) >> pyramid_shift;
  uint2 last = uint2(clamp(high + view.size / 2 + 1, float2(0), view.size - 1)) >> pyramid_shift;
  uint level = 0;
  for (; any(last - first > 3); ++level) {
    first >>= 1;
    last >>= 1;
  }
  const uint start = pyramid_start(level);
  const uint width = pyramid_size(level).x;
  float farthest = 1;
  for (uint y = first.y; y <= last.y; ++y) {
    for (uint x = first.x; x <= last.x; ++x) farthest = min(farthest, pyramid[start + y * width + x]);
  }
  return distance_of_depth(farthest) * 1.0001 < nearest;
}

// The coarsest that strays by under a pixel, as in tw::gpu::choose_lod.
uint choose_lod(Instance instance, out uint clusters_before) {
  const float away = max(distance(instance.sphere.xyz, view.eye) - instance.sphere.w, view.near);
  uint lod = 0;
  clusters_before = 0;
  while (lod + 1 < constants.lod_count &&
         lods[constants.first_lod + lod + 1].error * instance.stretch < pixel_size_at(away)) {
    clusters_before += lods[constants.first_lod + lod].cluster_count;
    ++lod;
  }
  return lod;
}

bool faces_away(Instance instance, Cluster cluster, float4 sphere) {
  if (constants.one_sided == 0 || instance.keeps_angles == 0 || view.orthographic != 0) return false;
  const float4 axis = float4(cluster.axis_x, cluster.axis_y, cluster.axis_z, 0) / instance.stretch;
  const float3 offset = sphere.xyz - view.eye;
  return dot(offset, apply_rows(instance.x_row, instance.y_row, instance.z_row, axis)) >=
         cluster.cone_cutoff * length(offset) + sphere.w;
}

void add_to_draw(uint draw, uint instance, uint first_index, uint index_count) {
  const uint words = 5 * (constants.first_draw + draw);
  const uint list = constants.first_visible + draw * constants.instance_count;
  uint place;
  InterlockedAdd(draws[words + 1], 1, place);
  visible[list + place] = instance;
  if (place == 0) {
    draws[words] = index_count;
    draws[words + 2] = first_index;
    draws[words + 4] = list;
  }
  if (constants.has_triangles != 0) InterlockedAdd(draws[0], index_count / 3);
}

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
  const uint job = thread.y * threads_in_row + thread.x;
  const uint lane = job % constants.lanes;
  if (job / constants.lanes >= constants.instance_count) return;
  const uint memory = constants.first_history + job;
  const bool was_seen = constants.phase != shadow_phase && history[memory] != 0;
  if (constants.phase == early_phase && !was_seen) return;

  const uint index = constants.first_instance + job / constants.lanes;
  const Instance instance = instances[index];
  uint clusters_before;
  uint draw = choose_lod(instance, clusters_before);
  const Lod lod = lods[constants.first_lod + draw];
  uint2 indices = uint2(lod.first_index, lod.index_count);
  bool wanted;
  if (constants.phase == shadow_phase) {
    draw += lane * constants.lod_count;
    wanted = in_cascade(lane, instance.sphere);
  } else {
    float4 sphere = instance.sphere;
    wanted = in_view(sphere) && (constants.by_clusters == 0 || lane < lod.cluster_count);
    if (wanted && constants.by_clusters != 0) {
      const Cluster cluster = clusters[lod.first_cluster + lane];
      const float4 center = float4(cluster.x, cluster.y, cluster.z, 1);
      sphere = float4(apply_rows(instance.x_row, instance.y_row, instance.z_row, center), cluster.radius * instance.stretch);
      draw = clusters_before + lane;
      indices = uint2(cluster.first_index, cluster.index_count);
      wanted = in_view(sphere) && !faces_away(instance, cluster, sphere);
    }
    if (constants.phase == late_phase) {
      if (wanted) wanted = !is_hidden(sphere);
      history[memory] = wanted ? 1 : 0;
      wanted = wanted && !was_seen;
    }
  }
  if (wanted) add_to_draw(draw, index, indices.x, indices.y);
}
