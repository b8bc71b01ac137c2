#include "saved_waits.hpp"

#include <tickwork/json/json.hpp>
#include <tickwork/state/value_reader.hpp>

#include "call.hpp"
#include "strand_runner.hpp"
#include "visit.hpp"

namespace tw::detail {
namespace {

/// Writes the named waits from the outermost coroutine inwards, as far as each has one.
void write_names(ValueWriter& writer, const Strand& strand) {
  std::vector<const char*> names;
  bool restarts = false;
  for (const Frame* frame = strand.leaf; frame != nullptr; frame = frame->caller) {
    names.push_back(frame->wait_name);
    if (frame->wait_name == nullptr) {
      names.clear();
      restarts = true;
    }
  }
  if (!names.empty()) {
    writer.key("at");
    writer.begin_array(true);
    for (std::size_t index = names.size(); index-- > 0;) writer.text(names[index]);
    writer.end_array();
  }
  if (restarts) writer.member("restarts", true);
}

WaitKind kind_of_wait(const Strand& strand) {
  return strand.wait != nullptr ? strand.wait->kind : WaitKind::ticks;
}

class WaitRestorer {
public:
  WaitRestorer(Runtime& runtime, Node& node, ValueReader& reader)
      : runtime_(runtime), node_(node), reader_(reader) {}

  /// The strand has just been begun: it holds an unstarted coroutine, or a bare wait.
  void restore(Strand& strand, const Json& saved) {
    Vector<Name> names;
    reader_.member(saved, "at", names);
    bool arrived = true;
    for (std::size_t index = 0; arrived && index < names.size(); ++index) {
      arrived = jump_to(strand, names[index]);
    }
    if (strand.signal == Signal::again) {
      wait_one_tick(strand);
    } else if (arrived && !saved.contains("restarts")) {
      restore_wait(strand, saved);
    }
  }

private:
  bool jump_to(Strand& strand, Name name) {
    bool arrived = false;
    if (strand.signal == Signal::again && !name.empty() && !node_.dead) {
      runtime_.resume_point = runtime_.awaited_arrival = name.id();
      wait_one_tick(strand);
      strand.leaf->coroutine().resume();
      runtime_.resume_point = 0;
      arrived = std::exchange(runtime_.awaited_arrival, 0) == 0;
    }
    if (!arrived) {
      runtime_.world->report(
          Severity::warning, "process.unknown_wait",
          {"the save is at the wait '", name,
           "', which the code no longer has, so the coroutine starts from its top"},
          {"Keep the old name, or rename it in a migration."});
    }
    return arrived;
  }

  void restore_wait(Strand& strand, const Json& saved) {
    WaitKind kind = WaitKind::ticks;
    reader_.member(saved, "for", kind);
    if (kind != kind_of_wait(strand)) return;
    std::int32_t ticks_left = 0;
    reader_.member(saved, "ticks", ticks_left);
    strand.ticks_left = static_cast<std::uint32_t>(std::max(ticks_left, 0));
    if (kind == WaitKind::message) {
      auto& wait = static_cast<MessageWait&>(*strand.wait);
      reader_.member(saved, "message", wait.message);
      wait.over = wait.message.type() != nullptr && wait.filter.accepts(*wait.message.type());
    } else if (kind == WaitKind::process_end) {
      auto& wait = static_cast<EndWait&>(*strand.wait);
      reader_.member(saved, "process", wait.target);
      wait.link();
      if (wait.over) reader_.member(saved, "ending", wait.ending);
    } else if (GroupWait* group = group_of(strand)) {
      restore_arms(*group, saved.find("arms"));
    }
  }

  void restore_arms(GroupWait& group, const Json* saved) {
    if (saved == nullptr || saved->items().size() != group.arms.size()) return;
    group.started = true;
    for (std::size_t index = 0; index < group.arms.size(); ++index) {
      if (saved->items()[index].is_null()) continue;
      wait_one_tick(group.arms[index]);
      group.begin_arm(group, index, true);
      restore(group.arms[index], saved->items()[index]);
    }
  }

  Runtime& runtime_;
  Node& node_;
  ValueReader& reader_;
};

}  // namespace

void write_wait(ValueWriter& writer, const Strand& strand, std::uint32_t rest_ticks) {
  if (strand.signal == Signal::finished) {
    writer.null();
    return;
  }
  const WaitKind kind = kind_of_wait(strand);
  writer.begin_object();
  write_names(writer, strand);
  writer.member("for", kind);
  if (strand.ticks_left != 0) writer.member("ticks", strand.ticks_left + rest_ticks);
  if (kind == WaitKind::message && strand.wait->over) {
    writer.member("message", static_cast<const MessageWait&>(*strand.wait).message);
  } else if (kind == WaitKind::process_end) {
    const auto& wait = static_cast<const EndWait&>(*strand.wait);
    writer.member("process", wait.target);
    if (wait.over) writer.member("ending", wait.ending);
  } else if (const GroupWait* group = group_of(strand)) {
    writer.key("arms");
    writer.begin_array(false);
    for (const Strand& arm : group->arms) write_wait(writer, arm, 0);
    writer.end_array();
  }
  writer.end_object();
}

void restore_code(Runtime& runtime, Node& node, ValueReader& reader, const Json* saved) {
  if (node.state == nullptr || node.state->code == nullptr) return;
  if (saved == nullptr && node.next_state != nullptr) return;
  const Call call(runtime, &node, CallKind::code, "code");
  runtime.world->within(call, [&] {
    create_code(node);
    if (saved == nullptr) return;
    node.code.signal = Signal::again;
    WaitRestorer(runtime, node, reader).restore(node.code, *saved);
  });
  node.switch_now = false;
}

}  // namespace tw::detail
