// What every 3D shader knows of the frame. It mirrors tw::gpu::ViewData.
#ifndef TICKWORK_VIEW
#define TICKWORK_VIEW

static const float pi = 3.14159265;
static const int cascade_count = 4;

struct View {
  float4 to_clip[4];  // Rows.
  float3 eye;
  float seconds;
  float3 right;
  float half_width;  // At 1 m, or anywhere if there is no perspective.
  float3 up;
  float half_height;
  float3 forward;
  uint orthographic;
  float2 size;  // In pixels.
  float near;
  float far;

  float3 to_sun;
  float shadow_softness;
  float3 sun_color;
  float ambient;
  float3 zenith;
  float clouds;
  float3 horizon;
  float sky_rotation;
  float3 ground;
  float sky_intensity;
  float3 fog_color;
  float fog_sky_blend;
  float fog_density;
  float fog_start;
  uint sky_visible;
  uint has_panorama;

  float4 to_cascade[3 * cascade_count];  // Three rows each: x and y from -1 to 1, and depth.
  float4 cascade_radii;
  float cascade_side;  // In texels. 0 when there are no cascades.
  float ambient_occlusion;
  float slices_per_octave;  // Of the grid of lights.
  uint light_words;
};

[[vk::binding(0, 0)]] ConstantBuffer<View> view;

float3 apply_rows(float4 x, float4 y, float4 z, float4 place) {
  return float3(dot(x, place), dot(y, place), dot(z, place));
}

float4 to_clip(float3 position) {
  const float4 place = float4(position, 1);
  return float4(apply_rows(view.to_clip[0], view.to_clip[1], view.to_clip[2], place),
                dot(view.to_clip[3], place));
}

float3 to_cascade(int cascade, float3 position) {
  return apply_rows(view.to_cascade[3 * cascade], view.to_cascade[3 * cascade + 1],
                    view.to_cascade[3 * cascade + 2], float4(position, 1));
}

// Depth runs from 1 at the near plane to 0 at the far one, where floats are finest.
float distance_of_depth(float depth) {
  const float span = view.far - view.near;
  return view.orthographic != 0 ? view.far - depth * span
                                : view.near * view.far / (depth * span + view.near);
}

float distance_ahead(float3 position) { return dot(position - view.eye, view.forward); }

// How many metres one pixel covers, that far ahead.
float pixel_size_at(float ahead) {
  return (view.orthographic != 0 ? 1 : ahead) * 2 * view.half_height / view.size.y;
}

// From 0 to 1, and unlike at any neighbouring pixel.
float pixel_noise(float2 pixel) { return frac(dot(floor(pixel), float2(0.7548777, 0.5698403))); }

float luminance(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }

// One triangle that covers the target, at the far plane.
float4 covering_corner(uint vertex) { return float4(float2(vertex & 1, vertex >> 1) * 4 - 1, 0, 1); }

// Two directions at right angles to `axis` and to each other.
void axes_around(float3 axis, out float3 first, out float3 second) {
  first = normalize(cross(abs(axis.y) < 0.99 ? float3(0, 1, 0) : float3(1, 0, 0), axis));
  second = cross(axis, first);
}

#endif
