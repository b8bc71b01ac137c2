#include "run_pass.hpp"

#include <array>
#include <bit>

#include "lifecycle.hpp"
#include "placement.hpp"
#include "visit.hpp"

namespace tw::detail {
namespace {

Interest interest_in(std::size_t pass_index) {
  constexpr std::array built_in{Interest::scheduled, Interest::custom, Interest::fixed,
                                Interest::late};
  return pass_index < built_in.size() ? built_in[pass_index] : Interest::custom;
}

void call_pass_hook(Runtime& runtime, Node& node, std::size_t pass_index) {
  ProcessBase& process = process_of(node);
  const Interest interest = interest_in(pass_index);
  if (interest == Interest::scheduled) {
    if (node.action->scheduled_tick < runtime.world->tick()) run_action(runtime, node);
  } else if (!node.initialised) {
    return;
  } else if (interest == Interest::fixed) {
    call_hook(runtime, node, CallKind::process_hook, "fixed_update",
              [&] { node.type->fixed_update(process); });
  } else if (interest == Interest::late) {
    call_hook(runtime, node, CallKind::process_hook, "late_update",
              [&] { node.type->late_update(process); });
  } else {
    const Name name = runtime.passes[pass_index].name;
    call_hook(runtime, node, CallKind::process_hook, "on_pass",
              [&] { node.type->on_pass(process, name); });
  }
}

void give_turn(Runtime& runtime, Call& call, OrderEntry entry, std::size_t pass_index) {
  if (pass_index == update_pass_index) {
    update_one(runtime, call, entry);
    return;
  }
  if ((entry.chunk->interests[entry.index] & bit_of(interest_in(pass_index))) == 0) return;
  Node& node = *entry.chunk->nodes[entry.index];
  if (blocked_in(node, pass_index)) return;
  call.context = &node;
  call_pass_hook(runtime, node, pass_index);
  call.context = nullptr;
  reap(runtime);
}

bool anyone_in(const OrderChunk& chunk, Interest interest) {
  std::uint64_t any = 0;
  for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(chunk.interests)) {
    any |= eight;
  }
  return (any & (0x0101010101010101ULL * bit_of(interest))) != 0;
}

void walk_whole_tree(Runtime& runtime, Call& call, std::size_t pass_index) {
  for (OrderChunk* chunk = runtime.order.first_chunk(); chunk != nullptr; chunk = chunk->next) {
    if (!anyone_in(*chunk, interest_in(pass_index))) continue;
    for (std::size_t index = 0; index < chunk->count; ++index) {
      give_turn(runtime, call, {.chunk = chunk, .index = index}, pass_index);
    }
  }
}

Vector<ProcessHandle> collect_turns(const Runtime& runtime, const Pass& pass) {
  Vector<ProcessHandle> turns;
  const auto collect = [&](Node& top) {
    const bool down = pass.order == TreeOrder::parents_first;
    for (Node* node = down ? &top : first_children_first(top); node != nullptr;
         node = down ? next_parents_first(*node, &top) : next_children_first(*node, &top)) {
      if (!std::exchange(node->collected, true)) turns.push_back(node->handle);
    }
  };
  if (pass.roots.empty()) collect(runtime.root());
  for (const ProcessHandle root : pass.roots) {
    if (Node* top = runtime.find(root)) collect(*top);
  }
  for (const ProcessHandle turn : turns) runtime.find(turn)->collected = false;
  return turns;
}

void walk(Runtime& runtime, Call& call, std::size_t pass_index) {
  const Pass& pass = runtime.passes[pass_index];
  if (!pass.roots.empty() || pass.order != TreeOrder::parents_first) {
    for (const ProcessHandle turn : collect_turns(runtime, pass)) {
      if (const Node* node = runtime.find(turn)) {
        give_turn(runtime, call, FlatOrder::entry_of(*node), pass_index);
      }
    }
  } else if (pass_index == update_pass_index) {
    update_all(runtime, call);
  } else {
    walk_whole_tree(runtime, call, pass_index);
  }
}

}  // namespace

void run_pass(Runtime& runtime, std::size_t pass_index) {
  if (pass_index != update_pass_index && !runtime.order.anyone_has(interest_in(pass_index))) return;
  runtime.order_in_use = true;
  {
    Call call(runtime, nullptr, CallKind::state_hook, "visit");
    runtime.world->within(call, [&] { walk(runtime, call, pass_index); });
  }
  runtime.order_in_use = false;
  settle_order(runtime);
}

}  // namespace tw::detail
