#include "freezing.hpp"

#include <tickwork/entity/entity.hpp>
#include <tickwork/process/passes.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/json_form.hpp>

#include "arguments.hpp"

// A subtree is frozen with a flag that has no other rule, so that thawing it cannot wake what the
// game itself has disabled or paused.

namespace tw::inspection {
namespace {

Mask with_frozen_flag(Mask flags, bool frozen) {
  return frozen ? flags | mask::debugging : flags.without(mask::debugging);
}

bool is_in_frozen_subtree(const ProcessBase& process) {
  for (const ProcessBase* at = &process; at != nullptr; at = at->parent().read()) {
    if (at->mask().has(mask::debugging)) return true;
  }
  return false;
}

void freeze_subtree(ProcessHandle top, bool frozen) {
  top->set_mask(with_frozen_flag(top->mask(), frozen));
  traverse({.top = top}, [](ProcessBase& process) {
    const Entity entity = Entity::from_raw(process.owned_entity_id());
    if (entity.alive()) {
      entity.set_mask(with_frozen_flag(entity.mask(), is_in_frozen_subtree(process)));
    }
  });
  count_processes({.any_of = mask::debugging}) > 0 ? block(mask::debugging)
                                                   : unblock(mask::debugging);
}

}  // namespace

std::function<void()> freezing_change(const World& world, const Json& arguments) {
  const bool frozen = or_refuse(read_bool(argument(arguments, "frozen"), "'frozen'"));
  const ReadScope scope(world);
  if (const Json* flags = arguments.find("mask")) {
    return [frozen, chosen = or_refuse(from_json<Mask>(*flags))] {
      frozen ? block(chosen) : unblock(chosen);
    };
  }
  const auto top = or_refuse(from_json<ProcessHandle>(argument(arguments, "process")));
  if (!top.alive()) {
    refuse("inspect.no_such_process", concat({"tick ", world.tick(), " has no such process"}));
  }
  return [frozen, top] { freeze_subtree(top, frozen); };
}

bool is_frozen(const ProcessBase& process) {
  return process.mask().has(mask::debugging) && blocking_mask().has(mask::debugging);
}

}  // namespace tw::inspection
