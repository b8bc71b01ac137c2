#include "call.hpp"

#include <tickwork/process/task.hpp>

#include "lifecycle.hpp"

namespace tw {
namespace detail {

HookOwner owner_of_node(const Node& node) {
  return {.type = node.type->name, .name = node.name.text(), .id = node.handle.id};
}

HookOwner describe_call(const Hook& hook) {
  const auto& call = static_cast<const Call&>(hook);
  const Node* node = call.node();
  if (node == nullptr) return {.type = Runtime::tw_name};
  HookOwner owner = owner_of_node(*node);
  if (call.kind != CallKind::process_hook && node->state != nullptr)
    owner.state = node->state->name;
  return owner;
}

void require_running(const ProcessBase& process) {
  if (running_node(runtime()) == &process.tw_node) return;
  fail("process.foreign_coroutine",
       {"a coroutine was given a reference to ", process.type().name, '#', process.handle().id,
        ", which is not the process that is running, and so could dangle"},
       {"Pass a handle, and check it after each co_await."}, {});
}

void run_as_hook(ProcessHandle process, const char* name, void (*call)(void*), void* body) {
  Runtime& current = runtime();
  if (Node* node = current.find(process)) {
    call_hook(current, *node, CallKind::process_hook, name, [&] { call(body); });
    reap(current);
  }
}

}  // namespace detail

}  // namespace tw
