#include "box2d.hpp"

// What Box2D has once for the whole program. None of it changes after `main` has begun.

// NOLINTBEGIN(readability-identifier-naming)
void* b2Alloc_Default(int32 size) {
  return tw::detail::allocate_for_solver(static_cast<std::size_t>(size));
}
void b2Free_Default(void* mem) { tw::detail::free_for_solver(mem); }

// Only its dumps use these, and nothing asks for one.
void b2Log_Default(const char* /*string*/, va_list /*args*/) {}
void b2OpenDump(const char* /*fileName*/) {}
void b2Dump(const char* /*string*/, ...) {}
void b2CloseDump() {}
// NOLINTEND(readability-identifier-naming)

namespace tw::detail::box2d {
namespace {

/// Box2D would fill its table of contact types on first use, which two threads could do at once.
struct ContactTable : b2Contact {
  static bool fill() {
    InitializeRegisters();
    return s_initialized = true;
  }
};

[[maybe_unused]] const bool contact_table_is_filled = ContactTable::fill();

}  // namespace
}  // namespace tw::detail::box2d
