#pragma once

// Goes before Box2D's own headers, and takes the place of three of them. Its allocators would put
// 200 KB in every snapshot, where the world's own serves as well, and its timer reads the clock.

#include <box2d/b2_settings.h>

#define B2_STACK_ALLOCATOR_H
#define B2_BLOCK_ALLOCATOR_H
#define B2_TIMER_H

// NOLINTBEGIN(readability-identifier-naming)
class b2StackAllocator {
public:
  static void* Allocate(int32 size) { return b2Alloc(size); }
  static void Free(void* block) { b2Free(block); }
};

class b2BlockAllocator {
public:
  static void* Allocate(int32 size) { return b2Alloc(size); }
  static void Free(void* block, int32 /*size*/) { b2Free(block); }
};

class b2Timer {
public:
  static void Reset() {}
  static float GetMilliseconds() { return 0; }
};
// NOLINTEND(readability-identifier-naming)
