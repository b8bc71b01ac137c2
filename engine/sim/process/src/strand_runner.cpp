#include "strand_runner.hpp"

#include <algorithm>

#include "call.hpp"

namespace tw::detail {
namespace {

void advance(Runtime& runtime, Node& node, Strand& strand);

bool interrupted(const Node& node) { return node.dead || node.switch_now; }

void resume_once(Strand& strand) {
  wait_one_tick(strand);
  if (strand.leaf != nullptr) {
    strand.leaf->coroutine().resume();
  } else {
    strand.signal = Signal::finished;
  }
}

/// Starts the arms, or lets a tick pass for them. True once the group is over.
bool step_group(Runtime& runtime, Node& node, GroupWait& group) {
  const bool starting = !std::exchange(group.started, true);
  bool all_finished = true;
  for (std::size_t index = 0; index < group.arms.size(); ++index) {
    Strand& arm = group.arms[index];
    if (starting) {
      wait_one_tick(arm);
      group.begin_arm(group, index, false);
      follow_signal(runtime, node, arm);
    } else {
      advance(runtime, node, arm);
    }
    if (interrupted(node)) return false;
    if (arm.signal != Signal::finished) {
      all_finished = false;
      continue;
    }
    // Its frame now belongs to its task, which holds the result.
    arm = {};
    if (group.kind == WaitKind::first) {
      group.winner = static_cast<int>(index);
      std::ranges::for_each(group.arms, unwind);
      return !node.dead;
    }
  }
  return all_finished;
}

bool wait_is_over(Runtime& runtime, Node& node, Strand& strand) {
  if (GroupWait* group = group_of(strand)) return step_group(runtime, node, *group);
  const bool out_of_time = strand.ticks_left == 1;
  if (strand.ticks_left != 0) --strand.ticks_left;
  if (strand.wait == nullptr) return out_of_time;
  if (strand.wait->kind == WaitKind::condition) {
    auto& wait = static_cast<ConditionWait&>(*strand.wait);
    wait.over = wait.holds(wait);
  }
  return (out_of_time || strand.wait->over) && !node.dead;
}

void advance(Runtime& runtime, Node& node, Strand& strand) {
  if (strand.signal == Signal::finished || !wait_is_over(runtime, node, strand)) return;
  if (strand.leaf == nullptr) {
    strand = {};
    return;
  }
  runtime.world->run_hook(*runtime.innermost_call, [&] {
    resume_once(strand);
    follow_signal(runtime, node, strand);
  });
}

}  // namespace

void follow_signal(Runtime& runtime, Node& node, Strand& strand) {
  while (!node.dead) {
    if (strand.signal != Signal::again) {
      GroupWait* group = group_of(strand);
      if (group == nullptr || interrupted(node) || !step_group(runtime, node, *group)) return;
    }
    resume_once(strand);
  }
}

void advance_code(Runtime& runtime, Node& node) {
  const Call call(runtime, &node, CallKind::code, "code");
  runtime.world->within(call, [&] { advance(runtime, node, node.code); });
}

bool offer_to_waits(Strand& strand, const Message& message) {
  if (const GroupWait* group = group_of(strand)) {
    bool taken = false;
    for (Strand& arm : group->arms) taken = offer_to_waits(arm, message) || taken;
    return taken;
  }
  if (strand.wait == nullptr || strand.wait->kind != WaitKind::message) return false;
  auto& wait = static_cast<MessageWait&>(*strand.wait);
  if (wait.over || !wait.filter.accepts(*message.type())) return false;
  wait.message = message;
  wait.over = true;
  return true;
}

void unwind(Strand& strand) noexcept {
  if (const GroupWait* group = group_of(strand)) std::ranges::for_each(group->arms, unwind);
  for (Frame* frame = std::exchange(strand, {}).leaf; frame != nullptr;) {
    if (frame->owner != nullptr) *frame->owner = nullptr;
    std::exchange(frame, frame->caller)->coroutine().destroy();
  }
}

}  // namespace tw::detail
