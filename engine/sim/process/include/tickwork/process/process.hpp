#pragma once

#include <type_traits>
#include <utility>

#include <tickwork/process/describe_process.hpp>
#include <tickwork/process/mailbox.hpp>
#include <tickwork/process/named_waits.hpp>
#include <tickwork/process/passes.hpp>
#include <tickwork/process/service.hpp>
#include <tickwork/process/tree.hpp>
#include <tickwork/process/wait_groups.hpp>
#include <tickwork/process/waits.hpp>

namespace tw {
namespace detail {

class [[nodiscard("write co_await self.go<State>() in code, and go_later in any other hook")]] Go
    : public Awaitable<Go> {
public:
  explicit Go(ProcessBase& process) : process_(&process) {}

  [[nodiscard]] static bool await_ready() { return false; }
  void begin(Strand& strand) const;
  void await_resume() const {}

private:
  ProcessBase* process_;
};

}  // namespace detail

template <class P>
[[nodiscard]] const ProcessType& process_type_of() {
  return detail::ProcessTypeOf<P>::get();
}

template <class P>
Handle<P> activate(const SpawnOptions& options = {}) {
  return Handle<P>(activate(process_type_of<P>(), options));
}

/// Activates a process, whose `init()` runs on the next tick.
template <class P>
  requires(!detail::TakesArguments<P>)
Handle<P> spawn(const SpawnOptions& options = {}) {
  const Handle<P> handle = activate<P>(options);
  if (P* process = handle.get()) process->schedule_init();
  return handle;
}

/// The same for a process with `Args`, which are copied, and passed to `init(const Args&)`.
template <class P>
Handle<P> spawn(typename P::Args arguments = {}, const SpawnOptions& options = {}) {
  const Handle<P> handle = activate<P>(options);
  if (P* process = handle.get()) process->schedule_init(std::move(arguments));
  return handle;
}

/// The base of a game's process, `struct Boss : tw::Process<Boss>`. `Self` lists its state in
/// `TW_FIELDS`, and has `void init()`, or a struct `Args` and `void init(const Args&)`, which
/// chooses the first state with `go_later`. It may also have:
///
/// - `void init_from_entity()`, run in place of `init` when a scene's entity is born;
/// - `bool on_event(const M&)`, for messages that its state did not handle;
/// - `void on_disable()`, `void fixed_update()`, `void late_update()`, `void on_pass(tw::Name)`;
/// - a field `tw::Mailbox mailbox`, and a `static constexpr tw::Mask default_mask`.
template <class Self>
class Process : public ProcessBase {
public:
  /// The base of a state. It may have fields, in `TW_FIELDS`, which start afresh on each entry; and
  /// any of `void enter(Self&, arguments...)`, `void trans(Self&)`, `tw::Task code(Self&)`,
  /// `void post(Self&)`, `void exit(Self&)`, `void finalize(Self&)` and overloads of
  /// `bool on_event(Self&, const M&)`.
  struct State : detail::StateBase {};

  [[nodiscard]] Handle<Self> handle() const { return Handle<Self>(ProcessBase::handle()); }

  /// `co_await self.go<Rest>()` leaves the state at once: nothing after it runs.
  template <class S, class... Values>
  detail::Go go(Values&&... arguments) {
    go_later<S>(std::forward<Values>(arguments)...);
    return detail::Go(*this);
  }

  /// Lets the running hook end first. After `trans` or `enter`, or when this process's `code` next
  /// suspends, the switch follows at once; otherwise it opens the next visit. The last one wins.
  template <class S, class... Values>
  void go_later(Values&&... arguments) {
    using Copied = typename detail::EnterArguments<S>::Type;
    static_assert(Copied::count == sizeof...(Values),
                  "go takes the arguments of the state's enter");
    static_cast<void>(&detail::listed_state<Self, S>);
    static_cast<void>(&detail::process_entry<Self>);
    void* copied = nullptr;
    if constexpr (Copied::count != 0) {
      copied = world_new<Copied>(Copied{{std::forward<Values>(arguments)...}});
    }
    detail::request_transition(*this, detail::state_type<Self, S>, copied);
  }

  template <class S>
  [[nodiscard]] bool in_state() const {
    return tw_node.state == &detail::state_type<Self, S>;
  }
  /// The state's fields, or null if it is in another.
  template <class S>
  [[nodiscard]] const S* state_as() const {
    return in_state<S>() ? &detail::state_at<S>(tw_node.state_fields) : nullptr;
  }

  /// Spawns a child, which ends when this process does.
  template <class P>
    requires(!detail::TakesArguments<P>)
  Handle<P> spawn(const SpawnOptions& options = {}) {
    return tw::spawn<P>(as_child(options));
  }
  template <class P>
  Handle<P> spawn(typename P::Args arguments = {}, const SpawnOptions& options = {}) {
    return tw::spawn<P>(std::move(arguments), as_child(options));
  }

  /// Calls `action.run(self)` early in the next tick. The action is a described struct, so that it
  /// can be saved. Faults if an action or an initialisation is waiting already.
  template <class A>
  void schedule(A action) {
    static_cast<void>(&detail::listed_action<Self, A>);
    detail::schedule_action(*this, detail::action_type<Self, A>, world_new<A>(std::move(action)));
  }
  /// For a process that `activate` made.
  void schedule_init() { detail::schedule_action(*this, *type().init, nullptr); }
  template <class P = Self>
  void schedule_init(typename P::Args arguments) {
    detail::schedule_action(*this, *type().init_with_arguments,
                            world_new<typename P::Args>(std::move(arguments)));
  }

  static const void* tw_register() { return &detail::process_entry<Self>; }

private:
  [[nodiscard]] SpawnOptions as_child(SpawnOptions options) const {
    if (options.parent == ProcessHandle{}) options.parent = ProcessBase::handle();
    return options;
  }
};

}  // namespace tw
