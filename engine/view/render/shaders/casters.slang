// Lists one batch's instances in the form from which Vulkan builds a structure to trace rays in.
#include "tickwork/instance.slang"

// It mirrors tw::gpu::CasterConstants.
struct Constants {
  uint2 mesh_address;
  uint first_instance;
  uint instance_count;
  uint first_caster;
};

// VkAccelerationStructureInstanceKHR.
struct Caster {
  float4 x_row;
  float4 y_row;
  float4 z_row;
  uint4 mask_flags_and_address;
};

[[vk::push_constant]] ConstantBuffer<Constants> constants;
[[vk::binding(0, 0)]] RWStructuredBuffer<Caster> casters;

[shader("compute")]
[numthreads(64, 1, 1)]
void main(uint3 thread: SV_DispatchThreadID) {
  if (thread.x >= constants.instance_count) return;
  const Instance instance = instances[constants.first_instance + thread.x];
  // A transform that flattens space cannot be inverted, so it gets no mesh.
  const bool solid = dot(instance.x_row.xyz, cross(instance.y_row.xyz, instance.z_row.xyz)) != 0;
  casters[constants.first_caster + thread.x] = {instance.x_row, instance.y_row, instance.z_row,
                                                uint4(0xff000000, 0, solid ? constants.mesh_address : uint2(0))};
}
