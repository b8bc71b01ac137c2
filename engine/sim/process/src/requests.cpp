// What a process is asked to do later: a transition, an action or an initialisation.

#include "call.hpp"
#include "lifecycle.hpp"
#include "placement.hpp"
#include "visit.hpp"

namespace tw::detail {
namespace {

bool acts_in_this_visit(const Runtime& runtime, const Node& node) {
  const Call* call = runtime.innermost_call;
  if (call != nullptr && call->node() == &node && call->kind == CallKind::deciding_hook)
    return true;
  for (; call != nullptr; call = call->outer) {
    if (call->node() == &node && call->kind == CallKind::code) return true;
  }
  return false;
}

void conclude_initialisation(Runtime& runtime, Node& node) {
  node.initialised = true;
  wake(node);
  if (node.dead || node.state != nullptr || node.next_state != nullptr) return;
  runtime.world->report(
      Severity::warning, "process.no_state",
      {node.type->name, '#', node.handle.id, " was ended, as its init chose no state"},
      {"Call go_later<State>() in init, or kill() if it has nothing to do."});
  end_branch(runtime, node, Ending::killed);
}

}  // namespace

void request_transition(ProcessBase& process, const StateType& state, void* arguments) {
  Runtime& current = runtime();
  Node& node = process.tw_node;
  if (node.dead) {
    delete_value(current, state.arguments, arguments);
    return;
  }
  drop_waiting_transition(current, node);
  node.next_state = &state;
  node.next_arguments = arguments;
  node.switch_now = node.switch_now || acts_in_this_visit(current, node);
  change_mask(current, node, node.mask.without(mask::sleeping) | mask::transitioning);
  wake(node);
}

void schedule_action(ProcessBase& process, const ActionType& action, void* value) {
  Runtime& current = runtime();
  Node& node = process.tw_node;
  if (node.dead || node.action != nullptr) {
    delete_value(current, action.value, value);
    if (node.dead) return;
    fail("process.second_action",
         {node.type->name, '#', node.handle.id, " cannot schedule '", action.name, "', as '",
          node.action->type->name, "' is waiting already"},
         {"Check has_scheduled() first, or let the one action schedule the next."}, {});
  }
  node.action = world_new<ScheduledAction>(
      ScheduledAction{.type = &action, .value = value, .scheduled_tick = current.world->tick()});
  current.order.set_interest(node, Interest::scheduled, true);
}

void run_action(Runtime& runtime, Node& node) {
  const ScheduledAction action = *node.action;
  world_delete(std::exchange(node.action, nullptr));
  runtime.order.set_interest(node, Interest::scheduled, false);
  node.initialising = action.type->initialises;
  call_hook(runtime, node, CallKind::process_hook, node.initialising ? "init" : "action",
            [&] { action.type->run(process_of(node), action.value); });
  delete_value(runtime, action.type->value, action.value);
  if (std::exchange(node.initialising, false)) conclude_initialisation(runtime, node);
}

}  // namespace tw::detail
