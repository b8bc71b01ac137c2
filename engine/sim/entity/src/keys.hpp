#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tickwork/entity/entity.hpp>
#include <tickwork/state/map.hpp>

namespace tw {

class Content;

namespace detail {

struct Label {
  Name name;
  Name prefab;
  TW_FIELDS(name, prefab)
};

/// Which entity of which scene this is.
struct Placement {
  Name scene;
  std::uint64_t id = 0;  ///< `nested_id` of each part of its path.
  TW_FIELDS(scene, id)
};

extern const RegisteredKey ends_with_process_tag;
extern const Key<Label> label_key;
extern const Key<Placement> placement_key;
extern const Key<Map<Name, Entity>> slots_key;
/// From each interface to its implementation.
extern const Key<Map<Name, Name>> proxies_key;

inline constexpr std::string_view builtin_prefix = "tw:";

[[nodiscard]] inline bool is_builtin(const AnyKey& key) {
  return key.name.text().starts_with(builtin_prefix);
}
/// What files and messages call it.
[[nodiscard]] inline std::string_view short_name(const AnyKey& key) {
  return key.name.text().substr(is_builtin(key) ? builtin_prefix.size() : 0);
}

/// For a key that the program declares.
[[nodiscard]] const AnyKey& key_in_slot(std::uint32_t slot);
/// Null if the program declares none. Built-in keys go by their full names.
[[nodiscard]] const AnyKey* find_program_key(std::string_view name);
[[nodiscard]] const AnyKey* find_tag(std::string_view name);
/// Also finds a key that only the project's file declares.
[[nodiscard]] std::optional<AnyKey> find_key(const Content& content, std::string_view name);
[[nodiscard]] std::string suggest_key(const Content& content, std::string_view wrong);

}  // namespace detail
}  // namespace tw
