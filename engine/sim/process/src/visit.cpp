#include "visit.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "call.hpp"
#include "lifecycle.hpp"
#include "placement.hpp"
#include "strand_runner.hpp"

namespace tw::detail {
namespace {

class OneVisit {
public:
  // NOLINTNEXTLINE(*-member-init): `entered_` is read only as far as it has been written.
  OneVisit(Runtime& runtime, Node& node) : runtime_(runtime), node_(node) {}

  void run() {
    if (node_.next_state == nullptr || switch_state()) {
      call_state(node_.state->trans, CallKind::deciding_hook, "trans");
      if (!node_.dead && (!node_.switch_now || switch_state())) advance_code(runtime_, node_);
    }
    finish();
  }

  void finish() {
    while (!node_.dead && node_.switch_now && switch_state()) advance_code(runtime_, node_);
    if (!node_.dead && node_.code.leaf != nullptr && node_.code.signal == Signal::finished) {
      unwind(node_.code);
      if (node_.next_state == nullptr) end_process();
    }
    if (!node_.dead) call_state(node_.state->post, CallKind::state_hook, "post");
  }

private:
  void call_state(StateType::Hook hook, CallKind kind, const char* name) {
    if (hook == nullptr || node_.dead) return;
    call_hook(runtime_, node_, kind, name, [&] { hook(process_of(node_), node_.state_fields); });
  }

  void end_process() {
    node_.switching = true;
    call_state(node_.state->exit, CallKind::state_hook, "exit");
    end_branch(runtime_, node_, Ending::finished);
  }

  /// False if the visit cannot go on to the new state's code.
  bool switch_state() {
    do {
      node_.switch_now = false;
      if (entered_count_ == entered_.size()) {
        report_loop();
        return false;
      }
      const StateType& target = *std::exchange(node_.next_state, nullptr);
      void* arguments = std::exchange(node_.next_arguments, nullptr);
      entered_[entered_count_++] = &target;
      node_.switching = true;
      leave();
      if (!node_.dead) enter(target, arguments);
      delete_value(runtime_, target.arguments, arguments);
      node_.switching = false;
      if (node_.dead) return false;
      node_.abandoned = node_.switch_now;
    } while (node_.abandoned);
    if (node_.next_state == nullptr) {
      change_mask(runtime_, node_, node_.mask.without(mask::transitioning));
    }
    create_code(node_);
    return true;
  }

  void leave() {
    if (node_.state == nullptr) return;
    unwind(node_.code);
    if (node_.abandoned) {
      call_state(node_.state->finalize, CallKind::state_hook, "finalize");
    } else {
      call_state(node_.state->exit, CallKind::state_hook, "exit");
    }
  }

  void enter(const StateType& target, void* arguments) {
    if (runtime_.world->observer() != nullptr) {
      runtime_.world->trace(
          TraceLevel::transitions, owner_of_node(node_),
          {node_.state != nullptr ? node_.state->name : "init", " -> ", target.name});
    }
    drop_state_fields(runtime_, node_);
    node_.state = &target;
    if (target.fields != nullptr) node_.state_fields = new_value(runtime_, target.fields());
    change_mask(runtime_, node_, node_.mask.without(mask::task_complete));
    if (target.enter == nullptr) return;
    call_hook(runtime_, node_, CallKind::deciding_hook, "enter",
              [&] { target.enter(process_of(node_), node_.state_fields, arguments); });
  }

  void report_loop() const {
    const AllowHeap allow;
    std::size_t begin = entered_count_ - 1;
    while (begin > 0 && entered_[begin] != node_.next_state) --begin;
    std::string cycle;
    for (const StateType* state : std::span(entered_).subspan(begin)) {
      cycle += concat({state->name, " -> "});
    }
    runtime_.world->report(Severity::warning, "process.transition_loop",
                           {"after ", entered_count_,
                            " transitions in one visit, the rest wait for "
                            "the next tick: ",
                            cycle, node_.next_state->name},
                           {"Make one of these states wait before it goes on."});
  }

  Runtime& runtime_;
  Node& node_;
  std::size_t entered_count_ = 0;
  std::array<const StateType*, transitions_per_visit_limit> entered_;
};

bool must_be_polled(const Wait* wait) {
  return wait != nullptr &&
         (wait->over || (wait->kind != WaitKind::message && wait->kind != WaitKind::process_end));
}

}  // namespace

void visit(Runtime& runtime, Node& node) {
  if (node.initialised) OneVisit(runtime, node).run();
}

void finish_visit(Runtime& runtime, Node& node) { OneVisit(runtime, node).finish(); }

std::uint32_t plan_rest(Node& node) {
  constexpr auto longest = static_cast<std::uint32_t>(OrderChunk::longest_rest);
  node.only_code = false;
  if (!node.initialised) return longest;
  if (node.next_state != nullptr || node.state->trans != nullptr || node.state->post != nullptr ||
      must_be_polled(node.code.wait)) {
    return 0;
  }
  if (node.code.ticks_left == 0) return longest;
  const std::uint32_t rest_ticks = std::min(node.code.ticks_left - 1, longest);
  node.code.ticks_left -= rest_ticks;
  node.only_code = node.code.signal == Signal::timed && node.code.ticks_left == 1;
  return rest_ticks;
}

void create_code(Node& node) {
  if (node.state->code == nullptr) return;
  Frame* frame = node.state->code(process_of(node), node.state_fields);
  frame->strand = &node.code;
  node.code.leaf = frame;
  wait_one_tick(node.code);
}

}  // namespace tw::detail
