// The depth pyramid: levels one after another in a buffer, each texel the farthest depth under it.
#ifndef TICKWORK_PYRAMID
#define TICKWORK_PYRAMID

#include "view.slang"

// A texel of level 0 covers 4 by 4 pixels.
static const uint pyramid_shift = 2;

uint2 pyramid_size(uint level) { return ((uint2(view.size) - 1) >> (pyramid_shift + level)) + 1; }

uint pyramid_start(uint level) {
  uint start = 0;
  for (uint below = 0; below < level; ++below) start += pyramid_size(below).x * pyramid_size(below).y;
  return start;
}

#endif
