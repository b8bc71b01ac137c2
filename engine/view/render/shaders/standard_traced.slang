// glTF's material, with shadows traced by rays.
#define TW_RAY_QUERY 1
#include "tickwork/material.slang"

void shade(inout Surface surface, SurfacePoint at) {}
