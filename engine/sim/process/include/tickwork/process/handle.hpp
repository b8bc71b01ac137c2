#pragma once

#include <cstdint>

#include <tickwork/state/describe.hpp>

namespace tw {

class Message;
class ProcessBase;

enum class Delivery : std::uint8_t {
  handled,
  unhandled,
  busy,  ///< It has no state yet, or is between a `go` and the end of the new `enter`.
  gone,
};

/// Who gets a broadcast.
enum class Reach : std::uint8_t { subtree, descendants, children };

/// Refers to a process, and stays safely dead once that has ended. The zero handle is dead.
/// Any handle may have died across a `co_await`.
struct ProcessHandle {
  std::uint32_t id = 0;
  std::uint32_t generation = 0;

  [[nodiscard]] bool alive() const { return read() != nullptr; }
  explicit operator bool() const { return alive(); }
  /// Null if it is dead. Do not keep the pointer across a `co_await`.
  [[nodiscard]] ProcessBase* get() const;
  /// The same for a view, which may not change the world.
  [[nodiscard]] const ProcessBase* read() const;
  /// Faults if it is dead.
  ProcessBase* operator->() const;

  /// Ends the process and its whole branch. Does nothing if it is dead already.
  void kill() const;

  // Any small, trivially copyable, described value is a message: `boss.send(Hit{.damage = 3})`.

  /// Calls the receiver's `on_event` now.
  Delivery send(const Message& message) const;
  /// Sends to each in turn, parents first. True if any handled it.
  bool broadcast(const Message& message, Reach reach = Reach::subtree) const;
  /// Queues it for the end of the tick. False, with a report, if the world's queue is full.
  bool post(const Message& message) const;
  /// Puts it in the receiver's `mailbox`. False if it is dead, or, with a report, if that is full.
  bool mail(const Message& message, int priority = 0) const;

  bool operator==(const ProcessHandle&) const = default;
  /// The same on every machine.
  auto operator<=>(const ProcessHandle&) const = default;

  TW_FIELDS(id, generation)
  /// Written as `[id, generation]`, or null.
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);
};

namespace detail {

template <class P, class Base>
auto* process_cast(Base* process) {
  return process != nullptr ? process->template as<P>() : nullptr;
}

[[noreturn]] void fail_dead_handle(ProcessHandle handle);

}  // namespace detail

/// A handle that knows its process's type. It reads as null if the process is of another.
template <class P>
struct Handle : ProcessHandle {
  constexpr Handle() = default;
  explicit constexpr Handle(ProcessHandle handle) : ProcessHandle(handle) {}

  [[nodiscard]] P* get() const { return detail::process_cast<P>(ProcessHandle::get()); }
  [[nodiscard]] const P* read() const { return detail::process_cast<P>(ProcessHandle::read()); }
  P* operator->() const {
    P* process = get();
    if (process == nullptr) detail::fail_dead_handle(*this);
    return process;
  }
};

}  // namespace tw
