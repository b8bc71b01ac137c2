// What a material's shader is told, and what it answers. Colours are linear.
#ifndef TICKWORK_SURFACE
#define TICKWORK_SURFACE

// It arrives filled in from the model's own material.
struct Surface {
  float3 color;
  float alpha;  // Counts only if the model is drawn blended.
  float3 normal;  // In the world.
  float metallic;
  float roughness;
  float occlusion;  // How much of the sky's light reaches it.
  float3 emissive;
  bool unlit;
};

struct SurfacePoint {
  float3 position;  // In the world.
  float3 local_position;  // In the mesh.
  float3 normal;  // Before any normal map.
  float3 to_eye;
  float2 uv;
  float3 parameters;  // Of the entity's material.
  float seconds;  // Of the game: it rewinds.
  float depth_behind;  // For a blended surface, the metres to the solid one behind it.
};

// In the world, after skinning and morphing.
struct Vertex {
  float3 position;
  float3 normal;
  float3 local_position;
  float2 uv;
  float3 parameters;
  float seconds;
};

#endif
