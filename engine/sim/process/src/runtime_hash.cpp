#include <cstring>

#include "placement.hpp"
#include "strand_runner.hpp"

namespace tw::detail {
namespace {

void hash_wait(StateHasher& hasher, const Strand& strand) {
  const Wait& wait = *strand.wait;
  hasher.add(wait.kind);
  hasher.add(wait.over);
  if (wait.kind == WaitKind::message && wait.over) {
    hasher.add(static_cast<const MessageWait&>(wait).message);
  } else if (wait.kind == WaitKind::process_end) {
    hasher.add(static_cast<const EndWait&>(wait).target);
    hasher.add(static_cast<const EndWait&>(wait).ending);
  } else if (const GroupWait* group = group_of(strand)) {
    for (const Strand& arm : group->arms) {
      hasher.add(arm.signal == Signal::finished);
      hasher.add(arm.ticks_left);
      hasher.add(arm.names_hash);
      if (arm.wait != nullptr) hash_wait(hasher, arm);
    }
  }
}

[[gnu::noinline]] void hash_rare_parts(StateHasher& hasher, const Node& node) {
  if (node.state_fields != nullptr) node.state->fields().hash(hasher, node.state_fields);
  if (node.code.wait != nullptr) hash_wait(hasher, node.code);
  if (node.next_state != nullptr) {
    hasher.add(node.next_state->id);
    if (node.next_arguments != nullptr)
      node.next_state->arguments().hash(hasher, node.next_arguments);
  }
  if (const ScheduledAction* action = node.action) {
    hasher.add_text(action->type->name);
    if (action->value != nullptr) action->type->value().hash(hasher, action->value);
  }
}

template <class... Values>
void put(StateHasher& hasher, Values... values) {
  std::byte* out = hasher.claim((sizeof(values) + ...));
  ((std::memcpy(out, &values, sizeof(values)), out += sizeof(values)), ...);
}

[[gnu::always_inline]] inline void hash_node(StateHasher& hasher, const Node& node,
                                             std::uint32_t rest_ticks) {
  const bool has_state_fields = node.state != nullptr && node.state->fields != nullptr;
  const bool has_rare_parts = has_state_fields || node.code.wait != nullptr ||
                              node.next_state != nullptr || node.action != nullptr;
  put(hasher, node.state != nullptr ? node.state->id : node.type->id, node.name.id(),
      node.mask.bits, node.handle, node.parent != nullptr ? node.parent->handle.id : 0U,
      node.entity, node.code.ticks_left != 0 ? node.code.ticks_left + rest_ticks : 0U,
      node.code.names_hash, node.initialised, node.abandoned, node.code.signal == Signal::finished,
      has_rare_parts);
  if (has_rare_parts) hash_rare_parts(hasher, node);
  if (node.type->hash != nullptr) node.type->hash(hasher, process_of(node));
}

void prefetch_node(const Node* node) {
  if (node == nullptr) return;
  __builtin_prefetch(&node->name);
  __builtin_prefetch(&node->state);
}

void hash_chunk(StateHasher& hasher, OrderChunk& chunk) {
  constexpr std::size_t lookahead = 16;
  for (std::size_t index = 0; index < chunk.count; ++index) {
    if (index + lookahead < chunk.count) {
      prefetch_node(chunk.nodes[index + lookahead]);
    } else if (chunk.next != nullptr) {
      prefetch_node(chunk.next->nodes[index + lookahead - chunk.count]);
    }
    if (const Node* node = chunk.nodes[index]) {
      hash_node(hasher, *node, OrderEntry{.chunk = &chunk, .index = index}.rest_ticks());
    }
  }
}

}  // namespace

void Runtime::tw_hash(StateHasher& hasher) const {
  if (order_is_settled(*this)) {
    for (OrderChunk* chunk = order.first_chunk(); chunk != nullptr; chunk = chunk->next) {
      hash_chunk(hasher, *chunk);
    }
  } else {
    for_each_in_branch(root(),
                       [&](const Node& node) { hash_node(hasher, node, rest_ticks_of(node)); });
  }
  for (std::uint32_t id = first_free_slot; id != 0; id = slots[id].next_free) {
    put(hasher, id, slots[id].generation);
  }
  hasher.add(passes);
  hasher.add(queue_limit);
  hasher.add(queue);
}

}  // namespace tw::detail
