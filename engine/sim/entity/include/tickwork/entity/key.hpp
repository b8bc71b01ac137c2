#pragma once

#include <cstdint>
#include <type_traits>

#include <tickwork/entity/value_type.hpp>
#include <tickwork/state/catalogue.hpp>

namespace tw {

/// A key or tag of any type.
struct AnyKey {
  Name name;
  const detail::ValueType* value_type = nullptr;  ///< Null for a tag.
  /// Depends on the order of linking, so it is never hashed, saved or used to order anything.
  std::uint32_t slot = 0;
};

namespace detail {

class RegisteredKey : public AnyKey {
public:
  RegisteredKey(Name category, Name key_name, const ValueType* type) noexcept;

private:
  CatalogueEntry entry_;
};

/// The engine's own keys are apart from the game's, so that their names never clash.
struct Builtin {};

}  // namespace detail

/// Names one value that entities can have. Declare it once, outside any function:
///
///     inline const tw::Key<int> health{"health"};
///
/// `T` is any type that can be declared state, and has a default constructor.
template <class T>
class Key : public detail::RegisteredKey {
public:
  using Value = T;

  explicit Key(Name key_name) noexcept : RegisteredKey("key", key_name, &detail::value_type<T>) {}
  Key(detail::Builtin /*builtin*/, Name key_name) noexcept
      : RegisteredKey("builtin_key", key_name, &detail::value_type<T>) {}
};

/// A mark with no value: `inline const tw::Tag enemy{"enemy"};`
class Tag : public detail::RegisteredKey {
public:
  explicit Tag(Name tag_name) noexcept : RegisteredKey("tag", tag_name, nullptr) {}
};

}  // namespace tw
