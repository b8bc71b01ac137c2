#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace tw {
namespace detail {

[[nodiscard]] void* allocate_near(const void* container, std::size_t size_bytes);
void free_anywhere(void* block, std::size_t size_bytes) noexcept;

}  // namespace detail

/// Takes memory from the world that this thread is changing. When there is none, a container that
/// lives in a world uses that world, and any other uses the heap, so one type serves gameplay,
/// views and tools. A container filled while a world is being changed must not outlive that world.
template <class T>
struct WorldAllocator {
  using value_type = T;
  using is_always_equal = std::true_type;

  constexpr WorldAllocator() = default;
  template <class Other>
  constexpr WorldAllocator(const WorldAllocator<Other>& /*other*/) noexcept {}

  [[nodiscard]] T* allocate(std::size_t count) {
    static_assert(alignof(T) <= 16, "world memory is aligned to 16 bytes");
    return static_cast<T*>(detail::allocate_near(this, count * item_bytes()));
  }
  void deallocate(T* block, std::size_t count) noexcept {
    detail::free_anywhere(static_cast<void*>(block), count * item_bytes());
  }

  friend constexpr bool operator==(WorldAllocator /*left*/, WorldAllocator /*right*/) {
    return true;
  }

private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers.
  static constexpr std::size_t item_bytes() { return sizeof(T); }
};

/// `new` for the world that this thread is changing. End the object with `world_delete`.
template <class T, class... Arguments>
[[nodiscard]] T* world_new(Arguments&&... arguments) {
  return ::new (WorldAllocator<T>().allocate(1)) T(std::forward<Arguments>(arguments)...);
}

/// `T` must be the type that `world_new` made. Null is ignored.
template <class T>
void world_delete(T* object) noexcept {
  if (object == nullptr) return;
  object->~T();
  WorldAllocator<T>().deallocate(object, 1);
}

}  // namespace tw
