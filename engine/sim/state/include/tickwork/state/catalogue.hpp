#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/hash/name.hpp>
#include <tickwork/state/describe_fwd.hpp>

namespace tw {

/// Something that a game has, and that files name: a process, message, key, behaviour or command.
/// Making one adds it to the program's catalogue, so make it a static, before `main`; an inline
/// variable template does that for every type that the game uses.
class CatalogueEntry {
public:
  /// Adds members of the category's own to the entry's object in the schema.
  using SchemaWriter = void (*)(ValueWriter& writer, const CatalogueEntry& entry);

  /// `name` must last as long as the program. `details` is for the category's own module.
  CatalogueEntry(Name category, std::string_view name, TypeRef type, const void* details = nullptr,
                 SchemaWriter write_schema = nullptr) noexcept;
  CatalogueEntry(const CatalogueEntry&) = delete;
  CatalogueEntry& operator=(const CatalogueEntry&) = delete;
  ~CatalogueEntry() = default;

  Name category;
  std::string_view name;
  std::uint64_t id;  ///< `name_id(name)`
  TypeRef type;      ///< May be null.
  const void* details;
  SchemaWriter write_schema;
  const CatalogueEntry* next = nullptr;
};

/// Null if there is none. Faults if two entries have the name. Allocates nothing.
[[nodiscard]] const CatalogueEntry* find_in_catalogue(Name category, std::uint64_t id);
[[nodiscard]] inline const CatalogueEntry* find_in_catalogue(Name category, std::string_view name) {
  return find_in_catalogue(category, name_id(name));
}

/// Sorted by category, then by name, whatever the order of linking. No category means all.
[[nodiscard]] std::vector<const CatalogueEntry*> list_catalogue(Name category = {});

/// A remedy for a name that the category lacks.
[[nodiscard]] std::string suggest_from_catalogue(Name category, std::string_view wrong);

/// Reports each name that two entries of a category share.
[[nodiscard]] Diagnostics check_catalogue();

namespace detail {

template <class T>
inline const CatalogueEntry registered_type{"type", type_name<T>, &type_of<T>};

template <class T>
const void* register_type() noexcept {
  if constexpr (requires { T::tw_register(); }) {
    return T::tw_register();
  } else if constexpr (requires { T::template tw_register_as<T>(); }) {
    return T::template tw_register_as<T>();
  } else {
    return &registered_type<T>;
  }
}

}  // namespace detail
}  // namespace tw

#define TW_JOIN_TOKENS(left, right) left##right
#define TW_JOIN(left, right) TW_JOIN_TOKENS(left, right)

/// Puts a type that only files name (a process that only a scene starts) in the catalogue. A kind
/// of type says how with `static const void* tw_register()`. Write it outside any function.
#define TW_REGISTER(...)                                                           \
  [[maybe_unused]] static const void* const TW_JOIN(tw_registered_, __COUNTER__) = \
      ::tw::detail::register_type<__VA_ARGS__>();
