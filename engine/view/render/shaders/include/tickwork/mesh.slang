// Morphs, skins and places a model's vertices.
#ifndef TICKWORK_MESH
#define TICKWORK_MESH

#include "instance.slang"
#include "surface.slang"
#include "view.slang"

// It mirrors tw::gpu::MeshConstants.
struct MeshConstants {
  float4 to_clip[4];
  uint first_morph_delta;
  uint vertex_count;
  uint morph_count;
  uint skinned;
};

[[vk::push_constant]] ConstantBuffer<MeshConstants> mesh;
// Joints as three rows each, and morph weights four at a time.
[[vk::binding(2, 0)]] StructuredBuffer<float4> deformations;
[[vk::binding(1, 1)]] StructuredBuffer<float> morph_deltas;

struct MeshVertex {
  [[vk::location(0)]] float3 position;
  [[vk::location(1)]] float3 normal;
  [[vk::location(2)]] float4 tangent;
  [[vk::location(3)]] float4 uvs;
  [[vk::location(4)]] float4 color;
  [[vk::location(5)]] uint4 joints;
  [[vk::location(6)]] float4 weights;
  [[vk::location(7)]] uint instance;
};

float3 morph_delta(uint first) {
  return float3(morph_deltas[first], morph_deltas[first + 1], morph_deltas[first + 2]);
}

void morph_vertex(inout MeshVertex vertex, uint index, uint first_weight) {
  for (uint target = 0; target < mesh.morph_count; ++target) {
    const float weight = deformations[first_weight + target / 4][target % 4];
    if (weight == 0) continue;
    const uint first = 9 * (mesh.first_morph_delta + target * mesh.vertex_count + index);
    vertex.position += morph_delta(first) * weight;
    vertex.normal += morph_delta(first + 3) * weight;
    vertex.tangent.xyz += morph_delta(first + 6) * weight;
  }
}

float3 unit_or_zero(float3 direction) {
  const float squared = dot(direction, direction);
  return squared > 0 ? direction * rsqrt(squared) : direction;
}

void transform_vertex(inout MeshVertex vertex, float4 x, float4 y, float4 z) {
  // Normals go by the cofactors, which a stretch does not tilt and a mirror turns inside out.
  const float3 across = cross(y.xyz, z.xyz);
  const float handedness = dot(x.xyz, across) < 0 ? -1 : 1;
  vertex.position = apply_rows(x, y, z, float4(vertex.position, 1));
  vertex.normal = handedness * unit_or_zero(float3(dot(across, vertex.normal),
                                                   dot(cross(z.xyz, x.xyz), vertex.normal),
                                                   dot(cross(x.xyz, y.xyz), vertex.normal)));
  vertex.tangent = float4(unit_or_zero(apply_rows(x, y, z, float4(vertex.tangent.xyz, 0))),
                          vertex.tangent.w * handedness);
}

void skin_vertex(inout MeshVertex vertex, uint first_joint) {
  float4 x = float4(0), y = float4(0), z = float4(0);
  for (int index = 0; index < 4; ++index) {
    const uint first = first_joint + 3 * vertex.joints[index];
    x += deformations[first] * vertex.weights[index];
    y += deformations[first + 1] * vertex.weights[index];
    z += deformations[first + 2] * vertex.weights[index];
  }
  transform_vertex(vertex, x, y, z);
}

#endif
