#include <algorithm>

#include <tickwork/entity/query.hpp>
#include <tickwork/process/tree.hpp>

#include "owners.hpp"
#include "store.hpp"

namespace tw::detail {
namespace {

bool is_built_in_bucket(ProcessHandle process) { return process.id <= bucket::display.id; }

/// Whether it, or a process above it, has the flag.
bool is_persistent(ProcessHandle process) {
  for (; process.alive(); process = process->parent()) {
    if (process->mask().has(mask::persistent)) return true;
  }
  return false;
}

/// Detaches what is persistent from what is not. Gives the entities that stay, sorted.
Vector<Entity> rescue_entities() {
  Vector<Entity> staying;
  Vector<Entity> pending;
  for (const Entity entity : query(builtin::transform).entities()) {
    if (entity.parent() == Entity()) pending.push_back(entity);
  }
  while (!pending.empty()) {
    const Entity entity = pending.back();
    pending.pop_back();
    if (!entity.mask().has(mask::persistent) && !is_persistent(entity.owner())) {
      for (const Entity child : entity.children()) pending.push_back(child);
      continue;
    }
    if (entity.parent() != Entity()) entity.set_parent_in_place({});
    staying.push_back(entity);
    for (const Entity below : entity.descendants()) staying.push_back(below);
  }
  std::sort(staying.begin(), staying.end());
  return staying;
}

/// Moves those that stay out of the branches that do not. Gives the tops of those branches.
Vector<ProcessHandle> rescue_processes(std::span<const Entity> staying) {
  Vector<ProcessHandle> doomed;
  Vector<ProcessHandle> stranded;
  tw::traverse({.with_top = false}, [&](ProcessBase& process) {
    const Entity owned = Entity::from_raw(process.owned_entity_id());
    const bool stays = process.mask().has(mask::persistent) ||
                       std::binary_search(staying.begin(), staying.end(), owned);
    const bool at_top = is_built_in_bucket(process.parent());
    if (stays && !at_top) stranded.push_back(process.handle());
    if (!stays && at_top && !is_built_in_bucket(process.handle()))
      doomed.push_back(process.handle());
    return stays ? Visit::skip_branch : Visit::go_on;
  });
  for (const ProcessHandle process : stranded) {
    ProcessHandle above = process->parent();
    while (!is_built_in_bucket(above)) above = above->parent();
    process->set_parent(above);
  }
  return doomed;
}

}  // namespace

void clear_scene(EntityStore& store) {
  // What `on_disable` and `dispose` leave behind, such as an explosion, belongs to the old scene.
  constexpr int most_rounds = 8;
  for (int round = 0; round < most_rounds; ++round) {
    const Vector<Entity> staying = rescue_entities();
    const Vector<ProcessHandle> doomed = rescue_processes(staying);
    if (doomed.empty() && entity_count() == staying.size()) return;
    for (const Entity entity : query(builtin::transform).entities()) {
      if (!std::binary_search(staying.begin(), staying.end(), entity)) store.kill(entity);
    }
    for (const ProcessHandle process : doomed) process.kill();
  }
  fail("scene.not_cleared", {"the old scene keeps spawning as it is killed"},
       {"Look for an on_disable or dispose that spawns another of its own kind."});
}

}  // namespace tw::detail
