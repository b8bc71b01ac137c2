#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

#include <tickwork/state/state_hasher.hpp>
#include <tickwork/state/type.hpp>
#include <tickwork/state/type_name.hpp>

namespace tw {

/// `packed_bytes` of a type whose declared state has no fixed size.
inline constexpr std::size_t unpacked = ~std::size_t{0};

/// How `T` is declared state. A type gets this in one of four ways:
///
/// - `TW_FIELDS`, for a record.
/// - `auto& tw_value()`, for a wrapper that stands for the one value inside it.
/// - `tw_hash(StateHasher&) const`, `tw_write(ValueWriter&) const` and
///   `tw_read(ValueReader&, const Json&)`, for a form of its own. Beside `TW_FIELDS`, the last two
///   alone change only how it is written.
/// - A specialisation, with `static constexpr void fill(Type&)` and `packed_bytes`; and
///   `pack(std::byte*, const T&)` if that is fixed, or else `hash(StateHasher&, const T&)`.
template <class T>
struct Describe {
  static_assert(sizeof(T*) == 0,
                "This type cannot be state. Give a struct TW_FIELDS(...); use tw::Vector, "
                "tw::String and tw::Map for the std ones, a handle for a pointer, and a sized "
                "integer for a char");
};

template <class T>
const Type& type_of();

template <class T>
void StateHasher::add(const T& value) {
  if constexpr (Describe<T>::packed_bytes == 0) {
    return;
  } else if constexpr (Describe<T>::packed_bytes <= largest_claim_bytes) {
    Describe<T>::pack(claim(Describe<T>::packed_bytes), value);
  } else {
    Describe<T>::hash(*this, value);
  }
}

namespace detail {

template <class T>
struct Erased {
  static void construct(void* place) { ::new (place) T(); }
  static void destroy(void* value) { static_cast<T*>(value)->~T(); }
  static void assign(void* value, const void* source) {
    *static_cast<T*>(value) = *static_cast<const T*>(source);
  }
  static void hash(StateHasher& hasher, const void* value) {
    hasher.add(*static_cast<const T*>(value));
  }
};

/// A standard container claims that it can be copied even when its items cannot.
template <class T>
constexpr bool can_assign() {
  if constexpr (requires { Describe<T>::assignable(); }) {
    return Describe<T>::assignable();
  } else {
    return std::is_copy_assignable_v<T>;
  }
}

template <class T>
constexpr Type make_type() {
  Type type;
  type.name = type_name<T>;
  type.size_bytes = sizeof(T);
  if constexpr (std::is_default_constructible_v<T>) type.construct = &Erased<T>::construct;
  type.destroy = &Erased<T>::destroy;
  if constexpr (can_assign<T>()) type.assign = &Erased<T>::assign;
  type.hash = &Erased<T>::hash;
  Describe<T>::fill(type);
  return type;
}

}  // namespace detail

/// The same object on every call, so addresses compare.
template <class T>
const Type& type_of() {
  static constexpr Type type = detail::make_type<T>();
  return type;
}

}  // namespace tw
