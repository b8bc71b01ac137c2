#pragma once

#include <cstdint>
#include <map>
#include <type_traits>
#include <utility>

#include <tickwork/state/describe.hpp>

namespace tw {

/// `std::map`, in world memory. There is no hashed map, as its order would depend on the platform.
template <class Key, class Value>
using Map = std::map<Key, Value, std::less<>, WorldAllocator<std::pair<const Key, Value>>>;

template <class Key, class Value>
struct Describe<Map<Key, Value>> {
  using Entries = Map<Key, Value>;

  static constexpr std::size_t packed_bytes = unpacked;
  static constexpr bool assignable() { return std::is_copy_constructible_v<Value>; }
  static void hash(StateHasher& hasher, const Entries& entries) {
    hasher.add(static_cast<std::uint32_t>(entries.size()));
    for (const auto& [key, value] : entries) {
      hasher.add(key);
      hasher.add(value);
    }
  }

  static constexpr MapAccess access{
      .size = [](const void* map) { return static_cast<const Entries*>(map)->size(); },
      .for_each =
          [](const void* map, MapAccess::Visitor visitor, void* context) {
            for (const auto& [key, value] : *static_cast<const Entries*>(map)) {
              visitor(context, &key, &value);
            }
          },
      .insert = [](void* map, const void* key) -> void* {
        return &(*static_cast<Entries*>(map))[*static_cast<const Key*>(key)];
      },
      .clear = [](void* map) { static_cast<Entries*>(map)->clear(); }};
  static constexpr void fill(Type& type) {
    type.name = "map";
    type.kind = TypeKind::map;
    type.key = &type_of<Key>;
    type.element = &type_of<Value>;
    type.map = &access;
  }
};

}  // namespace tw
