// [material]
#define TW_DISPLACE
#include "tickwork/material.slang"

void displace(inout Vertex vertex) {
  vertex.position.y += 0.1 * sin(vertex.seconds + 2 * vertex.local_position.x);
}

void shade(inout Surface surface, SurfacePoint at) {
  if (distance(at.uv, float2(0.5)) < 0.15) discard;
  if (at.uv.x > 0.5) surface.color = at.parameters;
}
// [/material]
