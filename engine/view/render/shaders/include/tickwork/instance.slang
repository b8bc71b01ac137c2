// One primitive of one model in the scene. It mirrors tw::gpu::MeshInstance.
#ifndef TICKWORK_INSTANCE
#define TICKWORK_INSTANCE

struct Instance {
  float4 x_row;
  float4 y_row;
  float4 z_row;
  float4 sphere;  // In the world.
  float4 tint;
  float4 emissive_and_metallic;
  float4 parameters_and_roughness;
  float stretch;
  uint keeps_angles;
  uint first_joint;  // Both count in float4s of `deformations`.
  uint first_weight;
};

[[vk::binding(1, 0)]] StructuredBuffer<Instance> instances;

#endif
