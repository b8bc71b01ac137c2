#include "messaging.hpp"

#include <array>

#include <tickwork/hash/hash.hpp>
#include <tickwork/process/mailbox.hpp>
#include <tickwork/process/traced_message.hpp>
#include <tickwork/state/random.hpp>

#include "lifecycle.hpp"
#include "placement.hpp"
#include "strand_runner.hpp"

namespace tw {
namespace detail {
namespace {

/// The handler for the very type, or else its family's, or else the one for any message.
const Handler* best_handler(Handlers handlers, const MessageType& type) {
  const Handler* best = nullptr;
  for (; handlers != nullptr; handlers = handlers->next) {
    const MessageFilter& filter = handlers->item.filter;
    if (filter.type == &type) return &handlers->item;
    if (filter.accepts(type) && (best == nullptr || filter.family_id != 0)) best = &handlers->item;
  }
  return best;
}

bool call_handler(Runtime& runtime, Node& node, Handlers handlers, CallKind kind,
                  const Message& message) {
  const Handler* handler = best_handler(handlers, *message.type());
  if (handler == nullptr) return false;
  const Call call(runtime, node, kind, message);
  return runtime.world->run_hook(call, [&] { return handler->call(process_of(node), message); });
}

thread_local const Message* message_in_trace = nullptr;

struct TracedMessage {
  explicit TracedMessage(const Message& message) { message_in_trace = &message; }
  ~TracedMessage() { message_in_trace = nullptr; }
  TracedMessage(const TracedMessage&) = delete;
  TracedMessage& operator=(const TracedMessage&) = delete;
};

void trace_delivery(const Runtime& runtime, const Node* node, const Message& message,
                    Delivery delivery) {
  constexpr std::array outcomes{"handled", "unhandled", "busy", "gone"};
  const Node* sender = runtime.find(message.envelope.sender);
  const AllowHeap allow;
  const TracedMessage traced(message);
  runtime.world->trace(TraceLevel::messages,
                       node != nullptr ? owner_of_node(*node) : HookOwner{.type = "nobody"},
                       {"message ", message.type()->name, sender != nullptr ? " from " : "",
                        sender != nullptr ? to_string(owner_of_node(*sender)) : "", ": ",
                        outcomes.at(static_cast<std::size_t>(delivery))});
}

Delivery refuse_nesting(Runtime& runtime, const Message& message) {
  runtime.world->report(Severity::warning, "process.message_depth",
                        {"a ", message.type()->name, " was refused, as ", message_depth_limit,
                         " sends are under way inside one another"},
                        {"Look for processes that answer each other for ever, or post the message "
                         "in place of sending it."});
  return Delivery::busy;
}

bool is_busy(const Node& node) {
  return node.state == nullptr || node.next_state != nullptr || node.switching;
}

bool nests_too_deep(const Runtime& runtime) {
  const Call* outer = runtime.innermost_call;
  return outer != nullptr && outer->message_depth == message_depth_limit;
}

/// What follows the state's `on_event`: the process's own, and then the waits.
Delivery pass_on(Runtime& runtime, Node& node, const Message& message, bool handled) {
  if (!handled && !node.dead) {
    handled = call_handler(runtime, node, *node.type->handlers, CallKind::process_hook, message);
  }
  if (node.code.wait != nullptr && !node.dead && offer_to_waits(node.code, message)) {
    wake(node);
    handled = true;
  }
  return handled ? Delivery::handled : Delivery::unhandled;
}

Delivery hand_over(Runtime& runtime, Node& node, const Message& message) {
  if (is_busy(node)) return node.type == &bucket_type() ? Delivery::unhandled : Delivery::busy;
  if (nests_too_deep(runtime)) return refuse_nesting(runtime, message);
  const bool handled =
      call_handler(runtime, node, *node.state->handlers, CallKind::state_hook, message);
  return pass_on(runtime, node, message, handled);
}

Delivery deliver(Runtime& runtime, ProcessHandle to, const Message& message) {
  Node* node = runtime.find(to);
  const Delivery delivery = node != nullptr ? hand_over(runtime, *node, message) : Delivery::gone;
  if (runtime.world->observer() != nullptr) trace_delivery(runtime, node, message, delivery);
  reap(runtime);
  return delivery;
}

Message sealed(const Runtime& runtime, const Message& message) {
  TW_ASSERT(message.type() != nullptr, "the message is empty");
  Message copy = message;
  copy.envelope = new_envelope(runtime);
  return copy;
}

[[gnu::noinline]] Delivery send_in_full(ProcessHandle to, const Message& message) {
  return deliver(runtime(), to, sealed(runtime(), message));
}

[[gnu::noinline]] Delivery finish_quick_send(Runtime& runtime, Node& node, const Message& message,
                                             bool handled) {
  const Delivery delivery = pass_on(runtime, node, sealed(runtime, message), handled);
  reap(runtime);
  return delivery;
}

/// The state's handler for the very type, if the send needs nothing else first.
const Handler* quick_handler(const Runtime& runtime, const Node* node, const Message& message) {
  if (node == nullptr || is_busy(*node) || runtime.world->observer() != nullptr ||
      nests_too_deep(runtime) || message.type() == nullptr) {
    return nullptr;
  }
  for (Handlers each = *node->state->handlers; each != nullptr; each = each->next) {
    if (each->item.filter.type == message.type()) return &each->item;
  }
  return nullptr;
}

Vector<ProcessHandle> audience_of(Node& top, Reach reach) {
  Vector<ProcessHandle> audience;
  for (Node* node = reach == Reach::subtree ? &top : top.first_child; node != nullptr;) {
    if (node->type != &bucket_type()) audience.push_back(node->handle);
    const bool goes_down = reach != Reach::children || node->mask.has(mask::container);
    node = goes_down ? next_parents_first(*node, &top) : after_branch(*node, &top);
  }
  return audience;
}

}  // namespace

void deliver_queue(Runtime& runtime) {
  Vector<PostedMessage>& queue = runtime.queue;
  const std::size_t due_count = queue.size();
  if (runtime.shuffle_seed != 0) {
    const auto tick = static_cast<std::uint64_t>(runtime.world->tick());
    Random(hash_combine(runtime.shuffle_seed, tick)).shuffle(queue);
  }
  std::size_t kept_count = 0;
  for (std::size_t index = 0; index < due_count; ++index) {
    const PostedMessage posted = queue[index];
    if (deliver(runtime, posted.to, posted.message) == Delivery::busy) queue[kept_count++] = posted;
  }
  queue.erase(queue.begin() + static_cast<std::ptrdiff_t>(kept_count),
              queue.begin() + static_cast<std::ptrdiff_t>(due_count));
}

}  // namespace detail

const Message* traced_message() { return detail::message_in_trace; }

// The receiver is seldom in the cache. The fewer instructions a send takes, the sooner the
// processor starts on the next one's miss, so the usual case has a path of its own.
Delivery ProcessHandle::send(const Message& message) const {
  detail::Runtime& runtime = detail::runtime();
  detail::Node* node = runtime.find(*this);
  const detail::Handler* handler = detail::quick_handler(runtime, node, message);
  if (handler == nullptr) [[unlikely]]
    return detail::send_in_full(*this, message);
  bool handled = false;
  {
    detail::Call call(runtime, *node, detail::CallKind::state_hook, message);
    call.message_is_sealed = false;
    handled = runtime.world->within(
        call, [&] { return handler->call(detail::process_of(*node), message); });
  }
  if (handled && node->code.wait == nullptr && runtime.dead_branches.empty()) [[likely]] {
    return Delivery::handled;
  }
  return detail::finish_quick_send(runtime, *node, message, handled);
}

bool ProcessHandle::broadcast(const Message& message, Reach reach) const {
  detail::Node* top = detail::runtime().find(*this);
  if (top == nullptr) return false;
  bool handled = false;
  for (const ProcessHandle receiver : detail::audience_of(*top, reach)) {
    if (receiver.alive() && receiver.send(message) == Delivery::handled) handled = true;
  }
  return handled;
}

bool ProcessHandle::post(const Message& message) const {
  detail::Runtime& runtime = detail::runtime();
  const Message posted = detail::sealed(runtime, message);
  if (std::ssize(runtime.queue) >= runtime.queue_limit) {
    runtime.world->report(Severity::warning, "process.queue_full",
                          {"a ", posted.type()->name, " was dropped, as the world's queue holds ",
                           runtime.queue.size(), " messages already"},
                          {"Post fewer, or raise the limit with set_message_queue_limit."});
    return false;
  }
  runtime.queue.push_back({.to = *this, .message = posted});
  return true;
}

bool ProcessHandle::mail(const Message& message, int priority) const {
  ProcessBase* process = get();
  if (process == nullptr) return false;
  if (process->type().mailbox == nullptr) {
    fail("process.no_mailbox", {process->type().name, " has no mailbox"},
         {"Give it a field `tw::Mailbox mailbox`, or use send or post."}, {});
  }
  return process->type().mailbox(*process)->put(message, priority);
}

const Message& current_message() {
  const detail::Runtime& runtime = detail::runtime();
  detail::Call* call = runtime.innermost_call;
  while (call != nullptr && call->message == nullptr) call = call->outer;
  if (call == nullptr)
    fail("process.no_message", {"current_message was called outside on_event"}, {}, {});
  if (!std::exchange(call->message_is_sealed, true)) {
    const detail::Node* sender = call->outer != nullptr ? call->outer->node() : nullptr;
    auto* copy = ::new (call->room_for_sealed_message.data()) Message(*call->message);
    copy->envelope = {.sender = detail::handle_of(sender), .tick = runtime.world->tick()};
    call->message = copy;
  }
  return *call->message;
}

void set_message_queue_limit(int count) { detail::runtime().queue_limit = count; }

void shuffle_messages(std::uint64_t seed) { detail::runtime().shuffle_seed = seed; }

}  // namespace tw
