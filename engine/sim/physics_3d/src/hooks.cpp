#include "bullet.hpp"

// What Bullet has once for the whole program. None of it changes after `main` has begun.

// NOLINTBEGIN(readability-identifier-naming)
void* btAlignedAllocInternal(size_t size, int /*alignment*/) {
  return tw::detail::allocate_for_solver(size);
}
void btAlignedFreeInternal(void* ptr) { tw::detail::free_for_solver(ptr); }
// NOLINTEND(readability-identifier-naming)

CProfileSample::CProfileSample(const char* /*name*/) {}
CProfileSample::~CProfileSample() {}

namespace tw::detail::bullet {
namespace {

float higher_bounce(const btCollisionObject* one, const btCollisionObject* other) {
  return max(one->getRestitution(), other->getRestitution());
}

/// Keeps what slides over a mesh from catching on the edges between its triangles.
bool smooth_seams(btManifoldPoint& point, const btCollisionObjectWrapper* one, int /*part*/,
                  int /*index*/, const btCollisionObjectWrapper* other, int other_part,
                  int other_index) {
  btAdjustInternalEdgeContacts(point, other, one, other_part, other_index);
  return true;
}

[[maybe_unused]] const bool hooks_are_set = [] {
  gDeactivationTime = 0.5F;
  gCalculateCombinedRestitutionCallback = &higher_bounce;
  gContactAddedCallback = &smooth_seams;
  return true;
}();

}  // namespace
}  // namespace tw::detail::bullet
