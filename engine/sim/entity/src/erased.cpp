#include <tickwork/entity/erased.hpp>

#include "keys.hpp"
#include "owners.hpp"
#include "store.hpp"

namespace tw::erased {

std::optional<AnyKey> find_key(std::string_view name) {
  return detail::find_key(viewed_world().content(), name);
}

void* try_get(Entity entity, const AnyKey& key) {
  const detail::EntityStore* store = detail::viewed_entities();
  return store != nullptr ? store->find(entity, key.slot) : nullptr;
}

void* get(Entity entity, const AnyKey& key) {
  void* value = try_get(entity, key);
  if (value == nullptr) detail::fail_missing(entity, key);
  return value;
}

void* get_or_add(Entity entity, const AnyKey& key) {
  if (!entity.alive()) detail::fail_missing(entity, key);
  return detail::entities().ensure(entity, key);
}

ProcessHandle activate_owner(Entity entity, const ProcessType& type, const SpawnOptions& options) {
  return detail::activate_owner(entity, type, options);
}

}  // namespace tw::erased
