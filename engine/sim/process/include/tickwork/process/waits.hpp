#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>

#include <tickwork/process/message.hpp>
#include <tickwork/process/strand.hpp>
#include <tickwork/state/current_world.hpp>

// What `code` can await. Time is counted in the process's own visits, so it stands still while a
// mask blocks the process. A wait that ends in another's turn resumes at this process's next visit.

namespace tw {

class [[nodiscard]] Ticks : public detail::Awaitable<Ticks> {
public:
  static constexpr bool saved_whole = true;

  constexpr Ticks() = default;
  explicit constexpr Ticks(int count) : count_(count) {}

  [[nodiscard]] bool await_ready() const { return count_ <= 0; }
  void begin(detail::Strand& strand) const {
    strand.ticks_left = static_cast<std::uint32_t>(count_);
  }
  void await_resume() const {}

private:
  int count_ = 1;
};

class [[nodiscard]] Forever : public detail::Awaitable<Forever> {
public:
  static constexpr bool saved_whole = true;

  [[nodiscard]] static bool await_ready() { return false; }
  static void begin(detail::Strand& strand) { strand.ticks_left = 0; }
  void await_resume() const {}
};

constexpr Ticks next_tick() { return Ticks(1); }
/// With 0 or fewer, it goes straight on.
constexpr Ticks ticks(int count) { return Ticks(count); }
/// Rounded as `to_ticks` does.
inline Ticks seconds(float duration) { return Ticks(to_ticks(duration)); }
/// Until the state is left.
constexpr Forever forever() { return {}; }

/// How a process that was awaited came to an end.
enum class Ending : std::uint8_t {
  finished,  ///< Its `code` returned.
  killed,
  gone,  ///< It was dead before the wait began.
  timed_out,
};

/// A message that a coroutine waited for: its fields, and its `envelope`.
template <class M>
struct Received : M {
  Envelope envelope;
};

namespace detail {

struct Node;

inline constexpr int no_limit = -1;

/// What waits with an optional time limit share. A limit of 0 never suspends.
struct LimitedWait : Wait {
  int limit_ticks = no_limit;

  [[nodiscard]] bool out_of_time() const { return limit_ticks == 0; }
  void start(Strand& strand) {
    strand.wait_for(*this, limit_ticks > 0 ? static_cast<std::uint32_t>(limit_ticks) : 0);
  }
};

constexpr LimitedWait limited(WaitKind kind, int limit_ticks) {
  return {{.kind = kind}, limit_ticks > 0 ? limit_ticks : 0};
}

struct ConditionWait : LimitedWait {
  bool (*holds)(ConditionWait& wait) = nullptr;
};

struct MessageWait : LimitedWait {
  MessageFilter filter;
  Message message;
};

template <class Condition>
class [[nodiscard]] Until : public Awaitable<Until<Condition>>, ConditionWait {
public:
  Until(Condition condition, LimitedWait wait)
      : ConditionWait{wait, &test}, condition_(std::move(condition)) {}

  [[nodiscard]] bool result() const { return over; }

  [[nodiscard]] bool await_ready() {
    over = test(*this);
    return over || out_of_time();
  }
  void begin(Strand& strand) { start(strand); }
  bool await_resume() const { return over; }  // NOLINT(*-nodiscard)

private:
  static bool test(ConditionWait& wait) {
    return static_cast<bool>(static_cast<Until&>(wait).condition_());
  }

  Condition condition_;
};

template <class M, bool Limited>
class [[nodiscard]] Receive : public Awaitable<Receive<M, Limited>>, MessageWait {
public:
  static constexpr bool saved_whole = true;
  using Value = std::conditional_t<std::derived_from<M, Message>, M, Received<M>>;

  explicit Receive(LimitedWait wait = {{.kind = WaitKind::message}})
      : MessageWait{wait, filter_for<M>(), {}} {}

  [[nodiscard]] std::optional<Value> result() const {
    return over ? std::optional<Value>(value()) : std::nullopt;
  }

  [[nodiscard]] bool await_ready() const { return out_of_time(); }
  void begin(Strand& strand) { start(strand); }
  auto await_resume() const {  // NOLINT(*-nodiscard)
    if constexpr (Limited) {
      return result();
    } else {
      return value();
    }
  }

private:
  [[nodiscard]] Value value() const {
    TW_ASSERT(over, "no message came");
    if constexpr (std::derived_from<M, Message>) {
      return unwrap_message<M>(message);
    } else {
      return {unwrap_message<M>(message), message.envelope};
    }
  }
};

class [[nodiscard]] EndWait : public Awaitable<EndWait>, public LimitedWait {
public:
  static constexpr bool saved_whole = true;

  explicit EndWait(ProcessHandle awaited = {}, LimitedWait wait = {{.kind = WaitKind::process_end}})
      : LimitedWait(wait), target(awaited) {}
  EndWait(EndWait&& other) noexcept
      : EndWait(other.target, static_cast<const LimitedWait&>(other)) {}
  EndWait& operator=(EndWait&&) = delete;
  ~EndWait() { unlink(); }

  [[nodiscard]] Ending result() const { return ending; }

  [[nodiscard]] bool await_ready();
  void begin(Strand& strand);
  Ending await_resume() const { return ending; }  // NOLINT(*-nodiscard)

  /// Joins the target's list of waiters, on behalf of the running process.
  void link();
  void unlink() noexcept;

  ProcessHandle target;
  Ending ending = Ending::timed_out;
  Node* waiter = nullptr;
  EndWait* next = nullptr;
  EndWait** previous_link = nullptr;
};

}  // namespace detail

/// Tests the condition now, and then once in each visit.
template <std::invocable Condition>
auto until(Condition condition) {
  return detail::Until(std::move(condition), {{.kind = detail::WaitKind::condition}});
}

/// Gives false if the time ran out.
template <std::invocable Condition>
auto until(Condition condition, int timeout_ticks) {
  return detail::Until(std::move(condition),
                       detail::limited(detail::WaitKind::condition, timeout_ticks));
}

/// The next `M` that is sent or posted to this process, which counts as handled. `on_event` sees it
/// first. `M` may be `InFamily<Family>` or `Message`.
template <class M>
auto receive() {
  return detail::Receive<M, false>();
}

/// Gives an empty `std::optional` if the time ran out.
template <class M>
auto receive(int timeout_ticks) {
  return detail::Receive<M, true>(detail::limited(detail::WaitKind::message, timeout_ticks));
}

/// Any process, a child or not. Gives an `Ending`.
inline detail::EndWait end_of(ProcessHandle process) { return detail::EndWait(process); }

inline detail::EndWait end_of(ProcessHandle process, int timeout_ticks) {
  return detail::EndWait(process, detail::limited(detail::WaitKind::process_end, timeout_ticks));
}

}  // namespace tw
