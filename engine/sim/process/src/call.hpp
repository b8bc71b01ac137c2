#pragma once

#include <array>
#include <cstdint>

#include <tickwork/state/observer.hpp>

#include "runtime.hpp"

namespace tw::detail {

/// What a hook's kind means for a `go`, and for its name in a trace.
enum class CallKind : std::uint8_t {
  process_hook,
  state_hook,
  deciding_hook,  ///< `trans` or `enter`: a `go` is acted on as soon as it returns.
  code,
};

[[nodiscard]] HookOwner owner_of_node(const Node& node);
[[nodiscard]] HookOwner describe_call(const Hook& hook);

/// A hook on the machine's stack. While it is there, its process's memory stays valid.
class Call : public Hook {
public:
  // NOLINTNEXTLINE(*-member-init): the room is written before it is read.
  Call(Runtime& runtime, Node* node, CallKind call_kind, const char* hook_name)
      : Hook{.name = hook_name, .context = node, .describe = &describe_call},
        kind(call_kind),
        outer(std::exchange(runtime.innermost_call, this)),
        message_depth(outer != nullptr ? outer->message_depth : 0),
        runtime_(runtime) {}
  Call(Runtime& runtime, Node& node, CallKind call_kind, const Message& delivered)
      : Call(runtime, &node, call_kind, "on_event") {
    message = &delivered;
    ++message_depth;
  }
  ~Call() { runtime_.innermost_call = outer; }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] Node* node() const { return static_cast<Node*>(const_cast<void*>(context)); }

  CallKind kind;
  bool message_is_sealed = true;  ///< False until someone asks for its envelope.
  Call* outer;
  int message_depth;
  const Message* message = nullptr;
  alignas(Message) std::array<std::byte, sizeof(Message)> room_for_sealed_message;

private:
  Runtime& runtime_;
};

/// The caller must keep the process valid with a `Call` of its own, or else `reap` afterwards.
template <class Body>
void call_hook(Runtime& runtime, Node& node, CallKind kind, const char* name, Body body) {
  const Call call(runtime, &node, kind, name);
  runtime.world->run_hook(call, body);
}

inline Node* running_node(const Runtime& runtime) {
  return runtime.innermost_call != nullptr ? runtime.innermost_call->node() : nullptr;
}

}  // namespace tw::detail
