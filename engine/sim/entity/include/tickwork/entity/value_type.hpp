#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include <tickwork/state/describe.hpp>

// How the values under one key lie in memory, for the few loops that must know their type.

namespace tw::detail {

inline constexpr std::uint32_t page_rows = 128;

/// The values follow it. A page never moves, and is never freed.
struct ValuePage {
  std::array<std::uint32_t, page_rows> entities;  ///< 0 where a row is not in use.

  template <class T>
  [[nodiscard]] const T* values() const {
    return reinterpret_cast<const T*>(this + 1);
  }
};

/// Moves a value to raw memory, and destroys the old one. Null if copying the bytes will do.
using Relocate = void (*)(void* to, void* from);

struct ValueType {
  TypeRef type;
  std::size_t size_bytes;
  Relocate relocate;
  /// Hashes the first `count` rows that are in use, the same wherever the unused ones lie.
  void (*hash)(StateHasher& hasher, const ValuePage* const* pages, std::size_t count);
  /// The static `tw_refresh` of the type, which is called for each value once a tick, or null.
  void (*refresh)(void* value, std::uint32_t entity);
};

/// Calls `visit(entity, value)` for the next `count` rows in use, from `row` on.
template <class T, class Visit>
void visit_rows(const ValuePage* const* pages, std::size_t& row, std::size_t count, Visit visit) {
  while (count != 0) {
    const ValuePage& page = *pages[row / page_rows];
    std::size_t at = row % page_rows;
    row -= at;
    for (; at < page_rows && count != 0; ++at) {
      if (page.entities[at] == 0) continue;
      visit(page.entities[at], page.values<T>()[at]);
      --count;
    }
    row += at;
  }
}

template <class T>
void hash_rows(StateHasher& hasher, const ValuePage* const* pages, std::size_t count) {
  constexpr std::size_t id_bytes = sizeof(std::uint32_t);
  std::size_t row = 0;
  if constexpr (Describe<T>::packed_bytes <= StateHasher::largest_claim_bytes - id_bytes) {
    constexpr std::size_t row_bytes = id_bytes + Describe<T>::packed_bytes;
    constexpr std::size_t rows_per_claim = StateHasher::largest_claim_bytes / row_bytes;
    while (count != 0) {
      const std::size_t rows = count < rows_per_claim ? count : rows_per_claim;
      std::byte* out = hasher.claim(rows * row_bytes);
      visit_rows<T>(pages, row, rows, [&out](std::uint32_t entity, const T& value) {
        std::memcpy(out, &entity, sizeof entity);
        Describe<T>::pack(out + sizeof entity, value);
        out += row_bytes;
      });
      count -= rows;
    }
  } else {
    visit_rows<T>(pages, row, count, [&hasher](std::uint32_t entity, const T& value) {
      hasher.add(entity);
      hasher.add(value);
    });
  }
}

template <class T>
constexpr Relocate relocator_of() {
  if constexpr (std::is_trivially_copyable_v<T>) {
    return nullptr;
  } else {
    return [](void* to, void* from) {
      ::new (to) T(std::move(*static_cast<T*>(from)));
      static_cast<T*>(from)->~T();
    };
  }
}

template <class T>
constexpr ValueType make_value_type() {
  static_assert(std::is_default_constructible_v<T>, "A key's type needs a default constructor");
  static_assert(alignof(T) <= 16, "world memory is aligned to 16 bytes");
  ValueType type{&type_of<T>, sizeof(T), relocator_of<T>(), &hash_rows<T>, nullptr};
  if constexpr (requires { T::tw_refresh; }) type.refresh = &T::tw_refresh;
  return type;
}

template <class T>
inline constexpr ValueType value_type = make_value_type<T>();

}  // namespace tw::detail
