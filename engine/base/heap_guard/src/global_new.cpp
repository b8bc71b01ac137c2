// Replaces global `new` with one that tells the thread's `HeapWatcher`. Development builds link it.

#include <cstddef>
#include <cstdlib>
#include <new>

#include <tickwork/core/heap_watch.hpp>

#ifdef _WIN32
#include <malloc.h>
#endif

namespace {

void* take(std::size_t size_bytes) noexcept {
  tw::report_heap_allocation(size_bytes);
  return std::malloc(size_bytes == 0 ? 1 : size_bytes);
}

void* take(std::size_t size_bytes, std::align_val_t alignment) noexcept {
  tw::report_heap_allocation(size_bytes);
  const auto step = static_cast<std::size_t>(alignment);
  const std::size_t rounded_bytes = ((size_bytes / step) + 1) * step;
  if (rounded_bytes < size_bytes) return nullptr;
#ifdef _WIN32
  return _aligned_malloc(rounded_bytes, step);
#else
  return std::aligned_alloc(step, rounded_bytes);
#endif
}

void give_back_aligned(void* block) noexcept {
#ifdef _WIN32
  _aligned_free(block);
#else
  std::free(block);
#endif
}

void* required(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

using Alignment = std::align_val_t;
using Quietly = const std::nothrow_t&;

}  // namespace

// Every form is replaced, since a sanitizer brings its own for any that is not.
// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) { return required(take(size)); }
void* operator new[](std::size_t size) { return required(take(size)); }
void* operator new(std::size_t size, Quietly) noexcept { return take(size); }
void* operator new[](std::size_t size, Quietly) noexcept { return take(size); }
void* operator new(std::size_t size, Alignment to) { return required(take(size, to)); }
void* operator new[](std::size_t size, Alignment to) { return required(take(size, to)); }
void* operator new(std::size_t size, Alignment to, Quietly) noexcept { return take(size, to); }
void* operator new[](std::size_t size, Alignment to, Quietly) noexcept { return take(size, to); }

void operator delete(void* block) noexcept { std::free(block); }
void operator delete[](void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
void operator delete[](void* block, std::size_t) noexcept { std::free(block); }
void operator delete(void* block, Quietly) noexcept { std::free(block); }
void operator delete[](void* block, Quietly) noexcept { std::free(block); }
void operator delete(void* block, Alignment) noexcept { give_back_aligned(block); }
void operator delete[](void* block, Alignment) noexcept { give_back_aligned(block); }
void operator delete(void* block, std::size_t, Alignment) noexcept { give_back_aligned(block); }
void operator delete[](void* block, std::size_t, Alignment) noexcept { give_back_aligned(block); }
void operator delete(void* block, Alignment, Quietly) noexcept { give_back_aligned(block); }
void operator delete[](void* block, Alignment, Quietly) noexcept { give_back_aligned(block); }
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
