#include "lifecycle.hpp"

#include <algorithm>

#include "call.hpp"
#include "placement.hpp"

namespace tw {
namespace detail {
namespace {

/// Whole cache lines, which world memory aligns.
std::size_t block_bytes_for(const ProcessType& type) {
  constexpr std::size_t line_bytes = 64;
  return (type.size_bytes + line_bytes - 1) / line_bytes * line_bytes;
}

ProcessHandle take_slot(Runtime& runtime) {
  std::uint32_t id = runtime.first_free_slot;
  if (id != 0) {
    runtime.first_free_slot = runtime.slots[id].next_free;
  } else {
    id = static_cast<std::uint32_t>(runtime.slots.size());
    runtime.slots.emplace_back();
  }
  return {.id = id, .generation = runtime.slots[id].generation};
}

void mark_dead(Runtime& runtime, Node& node, Ending ending) {
  node.dead = true;
  node.only_code = false;
  runtime.order.remove(node);
  runtime.slots[node.handle.id] = {
      .generation = node.handle.generation + 1,
      .next_free = std::exchange(runtime.first_free_slot, node.handle.id)};
  while (EndWait* wait = node.end_waits) {
    wait->over = true;
    wait->ending = ending;
    wake(*wait->waiter);
    wait->unlink();
  }
}

bool has_running_hook(const Runtime& runtime, const Node& top) {
  for (const Call* call = runtime.innermost_call; call != nullptr; call = call->outer) {
    const Node* node = call->node();
    if (node == nullptr || !node->dead) continue;
    while (node->parent != nullptr) node = node->parent;
    if (node == &top) return true;
  }
  return false;
}

void clean_up(Runtime& runtime, Node& node) {
  const ProcessType& type = *node.type;
  ProcessBase& process = process_of(node);
  const Call call(runtime, &node, CallKind::process_hook, "on_disable");
  runtime.world->within(call, [&] {
    unwind(node.code);
    if (type.on_disable != nullptr)
      runtime.world->run_hook(call, [&] { type.on_disable(process); });
    drop_state_fields(runtime, node);
    drop_waiting_transition(runtime, node);
    if (node.action != nullptr) {
      delete_value(runtime, node.action->type->value, node.action->value);
      world_delete(node.action);
    }
    void* object = type.object(process);
    runtime.corpses.push_back({.block = object, .size_bytes = block_bytes_for(type)});
    type.fields().destroy(object);
  });
}

}  // namespace

Node& make_node(Runtime& runtime, const ProcessType& type, ProcessHandle handle, Node* parent,
                Mask mask) {
  Node& node = type.construct(runtime.world->memory().allocate(block_bytes_for(type)))->tw_node;
  node.type = &type;
  node.handle = handle;
  node.mask = mask;
  runtime.slots[handle.id] = {.node = &node, .generation = handle.generation};
  if (parent != nullptr) link_last(*parent, node);
  refresh_blocking(runtime, node);
  runtime.unplaced.push_back(handle);
  settle_order(runtime);
  return node;
}

void end_branch(Runtime& runtime, Node& top, Ending ending) {
  if (top.dead) return;
  if (top.handle.id <= built_in_node_count) {
    fail("process.built_in", {"the bucket '", top.name, "' cannot be killed"},
         {"Use kill_children to empty it."}, {});
  }
  // So that `on_disable` still sees the entity of an ancestor that lives on.
  top.entity = process_of(top).seen_entity_id();
  unlink_from_parent(top);
  for_each_in_branch(
      top, [&](Node& node) { mark_dead(runtime, node, &node == &top ? ending : Ending::killed); });
  runtime.dead_branches.push_back(&top);
  reap(runtime);
  settle_order(runtime);
}

// What an `on_disable` kills is left to this loop, so that a chain of them does not recurse.
void reap_dead_branches(Runtime& runtime) {
  if (std::exchange(runtime.reaping, true)) return;
  std::size_t kept_count = 0;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked.
  for (std::size_t index = 0; index < runtime.dead_branches.size(); ++index) {
    Node* top = runtime.dead_branches[index];
    if (has_running_hook(runtime, *top)) {
      runtime.dead_branches[kept_count++] = top;
      continue;
    }
    for (Node* node = first_children_first(*top); node != nullptr;) {
      clean_up(runtime, *std::exchange(node, next_children_first(*node, top)));
    }
  }
  runtime.dead_branches.resize(kept_count);
  runtime.reaping = false;
}

void free_corpses(Runtime& runtime) {
  for (const Runtime::Corpse& corpse : runtime.corpses) {
    runtime.world->memory().free(corpse.block, corpse.size_bytes);
  }
  runtime.corpses.clear();
}

void drop_waiting_transition(Runtime& runtime, Node& node) {
  if (node.next_state == nullptr) return;
  delete_value(runtime, std::exchange(node.next_state, nullptr)->arguments,
               std::exchange(node.next_arguments, nullptr));
}

void drop_state_fields(Runtime& runtime, Node& node) {
  if (node.state_fields == nullptr) return;
  delete_value(runtime, node.state->fields, std::exchange(node.state_fields, nullptr));
}

}  // namespace detail

ProcessHandle activate(const ProcessType& type, const SpawnOptions& options) {
  detail::Runtime& runtime = detail::runtime();
  detail::Node* parent =
      runtime.find(options.parent == ProcessHandle{} ? bucket::default_bucket : options.parent);
  if (parent == nullptr) {
    runtime.world->report(
        Severity::warning, "process.dead_parent",
        {"a ", type.name, " was not started, as its parent is dead"},
        {"What must outlive a process needs another parent: use tw::spawn, not self.spawn."});
    return {};
  }
  detail::Node& node = detail::make_node(runtime, type, detail::take_slot(runtime), parent,
                                         type.default_mask | options.mask);
  node.name = options.name;
  return node.handle;
}

}  // namespace tw
