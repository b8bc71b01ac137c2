#pragma once

#include <vector>

#include <tickwork/entity/entity.hpp>

// What an entity is made of, for debuggers. The lists are on the heap, even during a tick, and what
// they point to is good until the world next changes.

namespace tw {

struct ListedValue {
  Name key;
  const Type* type = nullptr;  ///< Null for a tag, like `value`.
  const void* value = nullptr;
};

struct ListedBehaviour {
  Name name;
  const Type* type = nullptr;
  const void* behaviour = nullptr;
  bool enabled = false;
};

/// Values and tags, by name.
[[nodiscard]] std::vector<ListedValue> list_values(Entity entity);
/// In the order in which they run.
[[nodiscard]] std::vector<ListedBehaviour> list_behaviours(Entity entity);

}  // namespace tw
