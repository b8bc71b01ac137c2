#include <array>
#include <bit>
#include <cstring>

#include "lifecycle.hpp"
#include "run_pass.hpp"
#include "strand_runner.hpp"
#include "visit.hpp"

namespace tw::detail {
namespace {

constexpr std::size_t lane_count = 8;
using Lanes = std::int16_t __attribute__((vector_size(lane_count * sizeof(std::int16_t))));

/// Lets a tick pass for eight entries at once, unless one of them is due.
bool count_down_together(std::int16_t* rest) {
  Lanes lanes;
  std::memcpy(&lanes, rest, sizeof(lanes));
  const auto due = std::bit_cast<std::array<std::uint64_t, 2>>(lanes == 0);
  if ((due[0] | due[1]) != 0) return false;
  lanes += lanes > 0;
  std::memcpy(rest, &lanes, sizeof(lanes));
  return true;
}

bool all_due(const std::int16_t* rest) {
  std::array<std::uint64_t, 2> halves{};
  std::memcpy(halves.data(), rest, sizeof(halves));
  return (halves[0] | halves[1]) == 0;
}

void become(Call& call, CallKind kind, const char* name) {
  call.kind = kind;
  call.name = name;
}

void end_turn(Runtime& runtime, Call& call, Node& node, OrderEntry entry) {
  if (!node.dead) entry.set_rest(plan_rest(node), entry.blocked());
  call.context = nullptr;
  reap(runtime);
}

/// After a resume that did more than await the next tick.
[[gnu::noinline]] void finish_turn(Runtime& runtime, Call& call, Node& node, OrderEntry entry) {
  const bool only_waits = node.only_code && node.code.signal == Signal::timed;
  if (!only_waits) follow_signal(runtime, node, node.code);
  become(call, CallKind::state_hook, "visit");
  if (!only_waits) finish_visit(runtime, node);
  end_turn(runtime, call, node, entry);
  become(call, CallKind::code, "code");
}

[[gnu::noinline]] void full_turn(Runtime& runtime, Call& call, OrderEntry entry) {
  become(call, CallKind::state_hook, "visit");
  update_one(runtime, call, entry);
  become(call, CallKind::code, "code");
}

/// Eight entries of the order, or none past its end.
struct LaneGroup {
  const OrderChunk* chunk;
  std::size_t begin;

  [[nodiscard]] LaneGroup next() const {
    if (chunk == nullptr) return *this;
    if (begin + lane_count < chunk->count) return {.chunk = chunk, .begin = begin + lane_count};
    return {.chunk = chunk->next, .begin = 0};
  }
  template <class Visitor>
  void for_each_due(Visitor visitor) const {
    if (chunk == nullptr) return;
    if (all_due(&chunk->rest[begin])) {
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < lane_count; ++lane) visitor(*chunk->nodes[begin + lane]);
      return;
    }
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      if (chunk->rest[begin + lane] == 0) visitor(*chunk->nodes[begin + lane]);
    }
  }
};

// Once the tree has churned, neither a process nor its frame is near the one before it. A frame's
// address is in its process, so processes are fetched further ahead.
void prefetch_after(LaneGroup group) {
  const LaneGroup near = group.next();
  near.next().for_each_due([](const Node& node) { __builtin_prefetch(&node.code); });
  near.for_each_due([](const Node& node) {
    const auto frame = reinterpret_cast<std::uintptr_t>(node.code.leaf);
    // NOLINTBEGIN(performance-no-int-to-ptr): it may be null, which a prefetch does not mind.
    __builtin_prefetch(reinterpret_cast<void*>(frame - (2 * sizeof(void*))));
    __builtin_prefetch(reinterpret_cast<void*>(frame + sizeof(Frame) + 15));
    // NOLINTEND(performance-no-int-to-ptr)
  });
}

void update_lanes(Runtime& runtime, Call& call, OrderChunk& chunk, std::size_t begin) {
  prefetch_after({.chunk = &chunk, .begin = begin});
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const std::size_t index = begin + lane;
    const std::int16_t rest = chunk.rest[index];
    if (rest != 0) [[unlikely]] {
      chunk.rest[index] = static_cast<std::int16_t>(rest - (rest > 0 ? 1 : 0));
      continue;
    }
    Node& node = *chunk.nodes[index];
    if (!node.only_code) [[unlikely]] {
      full_turn(runtime, call, {.chunk = &chunk, .index = index});
      continue;
    }
    call.context = &node;
    node.code.leaf->coroutine().resume();
    if (!node.only_code || node.code.signal != Signal::timed || node.code.ticks_left != 1)
        [[unlikely]] {
      finish_turn(runtime, call, node, {.chunk = &chunk, .index = index});
    }
  }
}

}  // namespace

void update_one(Runtime& runtime, Call& call, OrderEntry entry) {
  if (entry.rest() != 0) {
    if (entry.rest() > 0) --entry.rest();
    return;
  }
  Node& node = *entry.chunk->nodes[entry.index];
  call.context = &node;
  visit(runtime, node);
  end_turn(runtime, call, node, entry);
}

void update_all(Runtime& runtime, Call& call) {
  const bool observed = runtime.world->observer() != nullptr;
  if (!observed) become(call, CallKind::code, "code");
  for (OrderChunk* chunk = runtime.order.first_chunk(); chunk != nullptr; chunk = chunk->next) {
    if (observed) {
      for (std::size_t index = 0; index < chunk->count; ++index) {
        update_one(runtime, call, {.chunk = chunk, .index = index});
      }
      continue;
    }
    for (std::size_t begin = 0; begin < chunk->count; begin += lane_count) {
      if (!count_down_together(&chunk->rest[begin])) update_lanes(runtime, call, *chunk, begin);
    }
  }
}

}  // namespace tw::detail
