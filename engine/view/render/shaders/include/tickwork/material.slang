// A material's shader includes this, and defines
//
//   void shade(inout Surface surface, SurfacePoint at)
//
// If it defines TW_DISPLACE before the include, it also defines
//
//   void displace(inout Vertex vertex)
#ifndef TICKWORK_MATERIAL
#define TICKWORK_MATERIAL

#include "lighting.slang"
#include "mesh.slang"

static const uint alpha_opaque = 0;
static const uint alpha_mask = 1;
static const uint alpha_blend = 2;

// How this pipeline treats alpha. An opaque one has no `discard` left, so depth is tested early.
[vk::constant_id(0)] const uint pipeline_alpha = 0;

// It mirrors tw::gpu::MaterialData.
struct Material {
  float4 base_color;
  float3 emissive;
  float alpha_cutoff;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
  uint alpha_mode;
  uint unlit;
  uint maps;  // A bit for each that it has.
  uint padding;
  float4 map_axes[5];
  float4 map_offsets_and_sets[5];
};

[[vk::binding(8, 0)]] Sampler2D<float4> scene_depth;
[[vk::binding(0, 1)]] ConstantBuffer<Material> material;
[[vk::binding(2, 1)]] Sampler2D<float4> base_color_map;
[[vk::binding(3, 1)]] Sampler2D<float4> metallic_roughness_map;
[[vk::binding(4, 1)]] Sampler2D<float4> normal_map;
[[vk::binding(5, 1)]] Sampler2D<float4> occlusion_map;
[[vk::binding(6, 1)]] Sampler2D<float4> emissive_map;

struct MeshFragment {
  float3 position : PLACE;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float4 uvs : UVS;
  float4 color : COLOR;
  float4 local_position_and_fade : LOCAL;
  nointerpolation float4 emissive_and_metallic : EMISSIVE;
  nointerpolation float4 parameters_and_roughness : PARAMETERS;
};

struct MeshCorner {
  MeshFragment fragment;
  float4 clip : SV_Position;
  float point_size : SV_PointSize;
};

[shader("vertex")]
MeshCorner material_vertex(MeshVertex input, uint index: SV_VertexID) {
  const Instance instance = instances[input.instance];
  MeshVertex vertex = input;
  morph_vertex(vertex, index, instance.first_weight);
  if (mesh.skinned != 0) skin_vertex(vertex, instance.first_joint);
  transform_vertex(vertex, instance.x_row, instance.y_row, instance.z_row);
#ifdef TW_DISPLACE
  Vertex moved = {vertex.position, vertex.normal, input.position, input.uvs.xy,
                  instance.parameters_and_roughness.xyz, view.seconds};
  displace(moved);
  vertex.position = moved.position;
  vertex.normal = moved.normal;
#endif
  const float4 place = float4(vertex.position, 1);
  MeshCorner corner;
  corner.clip = float4(apply_rows(mesh.to_clip[0], mesh.to_clip[1], mesh.to_clip[2], place),
                       dot(mesh.to_clip[3], place));
  corner.point_size = 1;
  corner.fragment = {vertex.position, vertex.normal, vertex.tangent, input.uvs,
                     input.color * float4(instance.tint.rgb, 1),
                     float4(input.position, instance.tint.a), instance.emissive_and_metallic,
                     instance.parameters_and_roughness};
  return corner;
}

bool has_map(int map) { return (material.maps & (1u << map)) != 0; }

float2 map_place(int map, float4 uvs) {
  const float4 offset = material.map_offsets_and_sets[map];
  const float2 uv = offset.z == 0 ? uvs.xy : uvs.zw;
  return material.map_axes[map].xy * uv.x + material.map_axes[map].zw * uv.y + offset.xy;
}

float3 mapped_normal(MeshFragment fragment) {
  const float3 normal = unit_or_zero(fragment.normal);
  if (!has_map(2)) return normal;
  const float2 stored = normal_map.Sample(map_place(2, fragment.uvs)).xy * 2 - 1;
  const float height = sqrt(saturate(1 - dot(stored, stored)));
  // A map that is turned or flipped slopes the other way. Its y runs against v.
  const float4 axes = material.map_axes[2];
  const float2 slope = float2(stored.x, -stored.y) * material.normal_scale;
  const float2 tilt = float2(dot(unit_or_zero(float3(axes.xy, 0)).xy, slope),
                             -dot(unit_or_zero(float3(axes.zw, 0)).xy, slope));
  const float3 tangent = unit_or_zero(fragment.tangent.xyz - normal * dot(normal, fragment.tangent.xyz));
  const float3 bitangent = cross(normal, tangent) * (fragment.tangent.w < 0 ? -1 : 1);
  return unit_or_zero(tangent * tilt.x + bitangent * tilt.y + normal * height);
}

Surface surface_of(MeshFragment fragment, float side) {
  float4 color = material.base_color * max(fragment.color, 0);
  float2 finish = float2(material.roughness, material.metallic);
  Surface surface;
  surface.occlusion = 1;
  surface.emissive = material.emissive;
  if (has_map(0)) color *= base_color_map.Sample(map_place(0, fragment.uvs));
  if (has_map(1)) finish *= metallic_roughness_map.Sample(map_place(1, fragment.uvs)).gb;
  if (has_map(3)) {
    surface.occlusion += material.occlusion_strength * (occlusion_map.Sample(map_place(3, fragment.uvs)).r - 1);
  }
  if (has_map(4)) surface.emissive *= emissive_map.Sample(map_place(4, fragment.uvs)).rgb;
  surface.color = color.rgb;
  surface.alpha = material.alpha_mode == alpha_opaque ? 1 : color.a;
  surface.normal = mapped_normal(fragment) * side;
  surface.roughness = fragment.parameters_and_roughness.w < 0 ? finish.x : fragment.parameters_and_roughness.w;
  surface.metallic = fragment.emissive_and_metallic.w < 0 ? finish.y : fragment.emissive_and_metallic.w;
  surface.emissive += fragment.emissive_and_metallic.rgb;
  surface.unlit = material.unlit != 0 || dot(fragment.normal, fragment.normal) == 0;
  return surface;
}

SurfacePoint point_of(MeshFragment fragment, float side) {
  const float3 to_eye = view.orthographic != 0 ? -view.forward : normalize(view.eye - fragment.position);
  return {fragment.position, fragment.local_position_and_fade.xyz, unit_or_zero(fragment.normal) * side,
          to_eye, fragment.uvs.xy, fragment.parameters_and_roughness.xyz, view.seconds, 0};
}

// For shadows and the depth pass, where it may have holes.
[shader("fragment")]
void material_depth(MeshFragment fragment, bool front: SV_IsFrontFace) {
  const float side = front ? 1 : -1;
  Surface surface = surface_of(fragment, side);
  shade(surface, point_of(fragment, side));
  if (material.alpha_mode == alpha_mask) surface.alpha = step(material.alpha_cutoff, surface.alpha);
  if (pipeline_alpha != alpha_opaque && surface.alpha * fragment.local_position_and_fade.w < 0.5) discard;
}

[shader("fragment")]
float4 material_fragment(MeshFragment fragment, float4 pixel: SV_Position, bool front: SV_IsFrontFace) : SV_Target {
  const float side = front ? 1 : -1;
  const float ahead = distance_ahead(fragment.position);
  SurfacePoint at = point_of(fragment, side);
  if (pipeline_alpha == alpha_blend) {
    at.depth_behind = distance_of_depth(scene_depth.Load(int3(int2(pixel.xy), 0)).r) - ahead;
  }
  // A highlight narrower than a pixel would sparkle, so curves count as roughness.
  const float3 bend = fwidth(at.normal);
  Surface surface = surface_of(fragment, side);
  shade(surface, at);
  if (pipeline_alpha != alpha_opaque && material.alpha_mode == alpha_mask) {
    if (surface.alpha < material.alpha_cutoff) discard;
    surface.alpha = 1;
  }

  float3 color = surface.color;
  if (!surface.unlit) {
    surface.normal = unit_or_zero(surface.normal);
    surface.metallic = saturate(surface.metallic);
    surface.roughness = pow(saturate(pow(max(surface.roughness, 0.04), 4) + min(dot(bend, bend) * 0.1, 0.1)), 0.25);
    const float openness = pipeline_alpha == alpha_blend ? 1 : openness_at(pixel.xy, ahead);
    surface.occlusion *= openness;
    // Corners dim in the sun too, a little: light that bounces is not otherwise accounted for.
    color = ambient_light(surface, at.to_eye) + direct_light(surface, at, pixel.xy) * lerp(0.7, 1, openness);
  }
  color = min(max(add_fog(color + surface.emissive, fragment.position), 0), 1000);
  const float alpha = pipeline_alpha == alpha_blend ? saturate(surface.alpha * fragment.local_position_and_fade.w) : 1;
  return float4(color * alpha, alpha);
}

#endif
