#include "flat_order.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

// Below this, so that a merged chunk has room to grow before it must be split again.
constexpr std::size_t merged_count_limit = OrderChunk::capacity * 3 / 4;

void clear_entry(OrderChunk& chunk, std::size_t index) {
  chunk.rest[index] = OrderChunk::blocked;
  chunk.interests[index] = 0;
  chunk.nodes[index] = nullptr;
}

template <class Array>
void shift(Array& items, std::size_t begin, std::size_t end, std::size_t to) {
  std::memmove(static_cast<void*>(items.data() + to), static_cast<void*>(items.data() + begin),
               (end - begin) * sizeof(Array) / items.size());
}

void shift_entries(OrderChunk& chunk, std::size_t begin, std::size_t end, std::size_t to) {
  shift(chunk.rest, begin, end, to);
  shift(chunk.interests, begin, end, to);
  shift(chunk.nodes, begin, end, to);
}

/// Moves the entries from `begin` on into the gap at `at` of another chunk.
void move_tail(OrderChunk& from, std::size_t begin, OrderChunk& to, std::size_t at) {
  for (std::size_t index = begin; index < from.count; ++index, ++at) {
    to.rest[at] = from.rest[index];
    to.interests[at] = from.interests[index];
    to.nodes[at] = from.nodes[index];
    to.nodes[at]->chunk = &to;
    to.nodes[at]->chunk_index_hint = static_cast<std::uint8_t>(at);
    clear_entry(from, index);
  }
  to.count += from.count - begin;
  from.count = begin;
}

void compact(OrderChunk& chunk) {
  for (std::size_t index = chunk.count; index-- > 0;) {
    if (chunk.nodes[index] != nullptr) continue;
    shift_entries(chunk, index + 1, chunk.count, index);
    clear_entry(chunk, --chunk.count);
  }
  chunk.has_holes = false;
}

std::uint8_t interests_of(const Node& node) {
  const auto bit_if = [](bool has, Interest interest) { return has ? bit_of(interest) : 0U; };
  return static_cast<std::uint8_t>(bit_if(node.action != nullptr, Interest::scheduled) |
                                   bit_if(node.type->fixed_update != nullptr, Interest::fixed) |
                                   bit_if(node.type->late_update != nullptr, Interest::late) |
                                   bit_if(node.type->on_pass != nullptr, Interest::custom));
}

}  // namespace

// Shifting entries leaves their nodes untouched, since each would be a cache miss. So the hint may
// be stale, and is most often too high.
OrderEntry FlatOrder::entry_of(const Node& node) {
  std::size_t index = node.chunk_index_hint;
  while (node.chunk->nodes[index] != &node) index = (index - 1) % OrderChunk::capacity;
  return {.chunk = node.chunk, .index = index};
}

OrderChunk& FlatOrder::add_chunk_after(OrderChunk& chunk) {
  auto* added = world_new<OrderChunk>();
  added->previous = &chunk;
  added->next = std::exchange(chunk.next, added);
  if (added->next != nullptr) added->next->previous = added;
  return *added;
}

void FlatOrder::insert_after(const Node* previous, Node& node, bool blocked) {
  if (first_ == nullptr) first_ = world_new<OrderChunk>();
  OrderEntry entry{.chunk = first_, .index = 0};
  if (previous != nullptr) {
    entry = entry_of(*previous);
    ++entry.index;
  }
  if (entry.chunk->count == OrderChunk::capacity) {
    // Cutting at the new entry leaves full chunks behind a parent that keeps gaining children.
    const std::size_t cut = std::max(entry.index, OrderChunk::capacity / 2);
    OrderChunk& added = add_chunk_after(*entry.chunk);
    move_tail(*entry.chunk, cut, added, 0);
    if (entry.index == OrderChunk::capacity) entry = {.chunk = &added, .index = 0};
  }
  OrderChunk& chunk = *entry.chunk;
  shift_entries(chunk, entry.index, chunk.count++, entry.index + 1);
  chunk.nodes[entry.index] = &node;
  chunk.interests[entry.index] = 0;
  entry.set_rest(0, blocked);
  set_interests(entry, interests_of(node));
  node.chunk = &chunk;
  node.chunk_index_hint = static_cast<std::uint8_t>(entry.index);
}

void FlatOrder::remove(Node& node) {
  if (node.chunk == nullptr) return;
  const OrderEntry entry = entry_of(node);
  set_interests(entry, 0);
  clear_entry(*entry.chunk, entry.index);
  if (!std::exchange(entry.chunk->has_holes, true)) holed_.push_back(entry.chunk);
  node.chunk = nullptr;
}

void FlatOrder::close_holes() {
  for (OrderChunk* chunk : holed_) compact(*chunk);
  for (OrderChunk* chunk : holed_) merge_if_sparse(*chunk);
  holed_.clear();
}

// Only `chunk` itself is ever freed, as its neighbours may still be on the list of holed chunks.
void FlatOrder::merge_if_sparse(OrderChunk& chunk) {
  const auto has_room = [&](const OrderChunk* other) {
    return other != nullptr &&
           (chunk.count == 0 || other->count + chunk.count <= merged_count_limit);
  };
  if (has_room(chunk.previous)) {
    move_tail(chunk, 0, *chunk.previous, chunk.previous->count);
  } else if (has_room(chunk.next)) {
    shift_entries(*chunk.next, 0, chunk.next->count, chunk.count);
    move_tail(chunk, 0, *chunk.next, 0);
  } else {
    return;
  }
  (chunk.previous != nullptr ? chunk.previous->next : first_) = chunk.next;
  if (chunk.next != nullptr) chunk.next->previous = chunk.previous;
  world_delete(&chunk);
}

void FlatOrder::set_interest(const Node& node, Interest interest, bool interested) {
  if (node.chunk == nullptr) return;
  const OrderEntry entry = entry_of(node);
  const unsigned others = entry.chunk->interests[entry.index] & ~unsigned{bit_of(interest)};
  set_interests(entry, static_cast<std::uint8_t>(others | (interested ? bit_of(interest) : 0U)));
}

void FlatOrder::set_interests(OrderEntry entry, std::uint8_t interests) {
  const unsigned before = std::exchange(entry.chunk->interests[entry.index], interests);
  if (before == interests) return;
  for (unsigned kind = 0; kind < interest_counts_.size(); ++kind) {
    interest_counts_[kind] += (unsigned{interests} >> kind) & 1U;
    interest_counts_[kind] -= (before >> kind) & 1U;
  }
}

}  // namespace tw::detail
