#include "placement.hpp"

namespace tw::detail {
namespace {

/// Places `node`, and with it the whole run of unplaced nodes that it is in.
void place_run(Runtime& runtime, Node& node) {
  Node* previous = previous_parents_first(node);
  Node* next = &node;
  while (previous != nullptr && previous->chunk == nullptr) {
    next = std::exchange(previous, previous_parents_first(*previous));
  }
  do {
    runtime.order.insert_after(previous, *next, blocked_in(*next, update_pass_index));
    previous = next;
    // Climbing to what follows the last of a deep branch would make building one quadratic.
    next = previous == &node ? nullptr : next_parents_first(*previous, nullptr);
  } while (next != nullptr);
}

std::uint16_t passes_blocking(const Runtime& runtime, Mask mask) {
  if (!mask.has(runtime.blocked_by_some_pass)) return 0;
  unsigned passes = 0;
  for (std::size_t index = 0; index < runtime.passes.size(); ++index) {
    if (mask.has(runtime.passes[index].blocking)) passes |= 1U << index;
  }
  return static_cast<std::uint16_t>(passes);
}

}  // namespace

void settle_order(Runtime& runtime) {
  if (runtime.order_in_use) return;
  for (const ProcessHandle handle : runtime.moved) {
    Node* top = runtime.find(handle);
    if (top == nullptr) continue;
    for_each_in_branch(*top, [&](Node& node) {
      wake(node);
      runtime.order.remove(node);
      runtime.unplaced.push_back(node.handle);
    });
  }
  runtime.moved.clear();
  runtime.order.close_holes();
  for (const ProcessHandle handle : runtime.unplaced) {
    Node* node = runtime.find(handle);
    if (node != nullptr && node->chunk == nullptr) place_run(runtime, *node);
  }
  runtime.unplaced.clear();
}

bool order_is_settled(const Runtime& runtime) {
  return runtime.moved.empty() && runtime.unplaced.empty();
}

void refresh_blocking(Runtime& runtime, Node& top) {
  for_each_in_branch(top, [&](Node& node) {
    const bool was_blocked = blocked_in(node, update_pass_index);
    node.blocked_passes = passes_blocking(runtime, node.mask);
    if (node.parent != nullptr) node.blocked_passes |= node.parent->blocked_passes;
    if (node.chunk != nullptr && blocked_in(node, update_pass_index) != was_blocked) {
      const OrderEntry entry = FlatOrder::entry_of(node);
      entry.set_rest(entry.rest_ticks(), !was_blocked);
    }
  });
}

void refresh_all_blocking(Runtime& runtime) {
  runtime.blocked_by_some_pass = {};
  for (const Pass& pass : runtime.passes) {
    runtime.blocked_by_some_pass = runtime.blocked_by_some_pass | pass.blocking;
  }
  refresh_blocking(runtime, runtime.root());
}

void change_mask(Runtime& runtime, Node& node, Mask mask) {
  const Mask changed{std::exchange(node.mask, mask).bits ^ mask.bits};
  if (changed.has(runtime.blocked_by_some_pass) && !node.dead) refresh_blocking(runtime, node);
}

void wake(Node& node) {
  node.only_code = false;
  if (node.chunk == nullptr) return;
  const OrderEntry entry = FlatOrder::entry_of(node);
  if (node.code.ticks_left != 0) node.code.ticks_left += entry.rest_ticks();
  entry.set_rest(0, entry.blocked());
}

std::uint32_t rest_ticks_of(const Node& node) {
  return node.chunk != nullptr ? FlatOrder::entry_of(node).rest_ticks() : 0;
}

}  // namespace tw::detail
