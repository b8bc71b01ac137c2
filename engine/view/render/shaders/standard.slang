// glTF's material, as it comes.
#include "tickwork/material.slang"

void shade(inout Surface surface, SurfacePoint at) {}
