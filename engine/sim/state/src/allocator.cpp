#include <new>

#include <tickwork/state/allocator.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw::detail {

void* allocate_near(const void* container, std::size_t size_bytes) {
  if (World* current = current_world.writable) return current->memory().allocate(size_bytes);
  if (WorldMemory* home = WorldMemory::holding(container)) return home->allocate(size_bytes);
  return ::operator new(size_bytes);
}

void free_anywhere(void* block, std::size_t size_bytes) noexcept {
  World* current = current_world.writable;
  if (current != nullptr && current->memory().contains(block)) {
    current->memory().free(block, size_bytes);
  } else if (WorldMemory* home = WorldMemory::holding(block)) {
    home->free(block, size_bytes);
  } else {
    ::operator delete(block);
  }
}

}  // namespace tw::detail
