#include <new>

#include <tickwork/physics/solver.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw::detail {
namespace {

struct alignas(WorldMemory::alignment) SolverBlock {
  std::size_t size_bytes;
  WorldMemory* home;  ///< Null for the heap.
};

}  // namespace

void* allocate_for_solver(std::size_t size_bytes) {
  size_bytes += sizeof(SolverBlock);
  if (World* current = current_world.writable) {
    WorldMemory& home = current->memory();
    return ::new (home.allocate(size_bytes)) SolverBlock{size_bytes, &home} + 1;
  }
  const AllowHeap allow;
  return ::new (::operator new(size_bytes)) SolverBlock{size_bytes, nullptr} + 1;
}

void free_for_solver(void* block) noexcept {
  if (block == nullptr) return;
  SolverBlock* header = static_cast<SolverBlock*>(block) - 1;
  if (header->home != nullptr) {
    header->home->free(header, header->size_bytes);
  } else {
    ::operator delete(header);
  }
}

}  // namespace tw::detail
