#pragma once

#include <tickwork/entity/entity.hpp>

namespace tw::detail {

class EntityStore;

/// Activates a process as the owner of an entity that has none. Dead if its parent is.
ProcessHandle activate_owner(Entity entity, const ProcessType& type, SpawnOptions options);

/// Kills every entity and process that a change of scene does not spare.
void clear_scene(EntityStore& store);

}  // namespace tw::detail
