#pragma once

#include <cstddef>
#include <cstdint>

#include <tickwork/state/containers.hpp>
#include <tickwork/state/type.hpp>

namespace tw::lua {

/// A list, an optional or a map that a script declared. Each item is a block of its own, so no
/// value ever has to be moved.
class Items {
public:
  explicit Items(const Type& type) : type_(&type) {}
  ~Items() { resize(0); }
  Items(const Items&) = delete;
  Items& operator=(const Items&) = delete;

  /// Completes a type that has its `kind`, `element` and `key`.
  static void describe(Type& type);
  /// Null if the container is a C++ one.
  [[nodiscard]] static Items* at(const Type& type, void* container);

  void resize(std::size_t size);
  /// Null if the key is absent.
  [[nodiscard]] void* find(const void* key) const;
  void erase(const void* key);

private:
  [[nodiscard]] std::size_t key_bytes() const;
  [[nodiscard]] std::byte* make_block();
  void free_block(std::byte* block) const;
  [[nodiscard]] Vector<std::byte*>::const_iterator place_of(const void* key) const;
  void* insert(const void* key);
  void assign(const Items& source);

  static const ListAccess list_access;
  static const MapAccess map_access;

  const Type* type_;
  Vector<std::byte*> blocks_;  ///< A map's key comes before its value.
};

/// In the order of `tw::Map`, for the keys that a script can declare.
[[nodiscard]] bool key_is_less(const Type& type, const void* left, const void* right);

/// Of any integer or enumeration.
[[nodiscard]] std::int64_t integer_at(const Type& type, const void* value);

}  // namespace tw::lua
