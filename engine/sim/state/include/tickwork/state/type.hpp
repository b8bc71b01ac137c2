#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace tw {

class Json;
class StateHasher;
class ValueReader;
class ValueWriter;
struct Type;

/// Types refer to each other through functions, so that a type may contain itself.
using TypeRef = const Type& (*)();

enum class TypeKind : std::uint8_t {
  boolean,
  signed_integer,  ///< Of `size_bytes`, like the next two.
  unsigned_integer,
  real,
  text,         ///< `String`.
  name,         ///< `Name`.
  enumeration,  ///< `element` is its underlying integer.
  record,       ///< Has `fields`.
  list,         ///< Has `list` and `element`.
  optional,     ///< A list of at most one, written as that value or null.
  map,          ///< Has `map`, `key` and `element`.
  wrapper,      ///< Stands for the `element` that `unwrap` finds.
  custom,       ///< Has its own `write` and `read`.
};

enum class FieldUse : std::uint8_t {
  normal,
  cosmetic,    ///< Saved and shown, but in no hash.
  unverified,  ///< In the world's hash, but not in those that a server checks.
};

struct Field {
  std::string_view name;
  TypeRef type = nullptr;
  FieldUse use = FieldUse::normal;
};

struct ListAccess {
  std::size_t (*size)(const void* list);
  void* (*at)(void* list, std::size_t index);
  /// Leaves `size` new items. False if the list cannot have that size.
  bool (*reset)(void* list, std::size_t size);
};

struct MapAccess {
  using Visitor = void (*)(void* context, const void* key, const void* value);

  std::size_t (*size)(const void* map);
  /// In the order of the keys.
  void (*for_each)(const void* map, Visitor visitor, void* context);
  /// Returns the key's value, adding it if need be.
  void* (*insert)(void* map, const void* key);
  void (*clear)(void* map);
};

/// The one description of a type from which hashes, JSON, saves, diffs and the schema all come.
/// Get it from `type_of<T>()`. Which members are set depends on `kind`.
struct Type {
  std::string_view name;  ///< Without namespaces or template arguments.
  TypeKind kind = TypeKind::record;
  std::size_t size_bytes = 0;

  void (*construct)(void* place) = nullptr;  ///< Null if it has no default constructor.
  void (*destroy)(void* value) = nullptr;
  void (*assign)(void* value, const void* source) = nullptr;  ///< Null if it cannot be copied.
  void (*hash)(StateHasher& hasher, const void* value) = nullptr;

  std::span<const Field> fields;  ///< Those of the type that it extends come first.
  void* (*field_address)(void* record, std::size_t index) = nullptr;
  TypeRef extends = nullptr;

  TypeRef element = nullptr;
  TypeRef key = nullptr;
  const ListAccess* list = nullptr;
  const MapAccess* map = nullptr;
  void* (*unwrap)(void* wrapper) = nullptr;
  const char* (*enumerator_listing)() = nullptr;  ///< For `enumerator_name`.

  void (*write)(ValueWriter& writer, const void* value) = nullptr;
  void (*read)(ValueReader& reader, const Json& json, void* value) = nullptr;

  [[nodiscard]] void* field(void* record, std::size_t index) const {
    return field_address(record, index);
  }
  [[nodiscard]] const void* field(const void* record, std::size_t index) const {
    return field_address(const_cast<void*>(record), index);
  }
};

/// Enumerators from 0 up to this are known by name, in enums with a fixed underlying type (every
/// `enum class`). Others are written as numbers.
inline constexpr int named_enumerator_limit = 64;

/// Empty if the value has no name.
[[nodiscard]] std::string_view enumerator_name(const Type& type, std::int64_t value);

}  // namespace tw
