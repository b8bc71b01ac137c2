#include <tickwork/entity/inspect.hpp>

#include "store.hpp"

namespace tw {

std::vector<ListedValue> list_values(Entity entity) {
  const AllowHeap allow;
  std::vector<ListedValue> listed;
  if (!entity.alive()) return listed;
  for (const detail::Column* column : detail::viewed_entities()->columns()) {
    const void* value = column->find(entity.raw());
    if (value == nullptr) continue;
    const AnyKey& key = column->key();
    listed.push_back(key.value_type != nullptr
                         ? ListedValue{key.name, &key.value_type->type(), value}
                         : ListedValue{key.name});
  }
  return listed;
}

std::vector<ListedBehaviour> list_behaviours(Entity entity) {
  const AllowHeap allow;
  std::vector<ListedBehaviour> listed;
  if (!entity.alive()) return listed;
  const detail::Behaviours& all = detail::viewed_entities()->behaviours;
  for (const auto* record = all.first_of(entity); record != nullptr;
       record = all.next_of_entity(*record)) {
    listed.push_back(
        {record->type->name, &record->type->type(), record->behaviour(), record->enabled});
  }
  return listed;
}

}  // namespace tw
