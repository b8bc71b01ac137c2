#pragma once

#include <coroutine>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/process/strand.hpp>

namespace tw {

class ProcessBase;

template <class Result>
class TaskOf;

namespace detail {

struct StateBase {};

/// Faults unless one of the process's own hooks is running.
void require_running(const ProcessBase& process);

template <class Result>
struct ResultSlot {
  std::optional<Result> result;

  void return_value(Result value) { result.emplace(std::move(value)); }
};

template <>
struct ResultSlot<void> {
  void return_void() {}
};

/// Hands control back to the runtime, which resumes the caller. Resuming it from here would grow
/// the machine's stack wherever the compiler makes no tail call.
struct ReturnToCaller : std::suspend_always {
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> coroutine) const noexcept {
    const Frame& frame = coroutine.promise();
    if (frame.caller != nullptr) frame.strand->leaf = frame.caller;
    frame.strand->signal = frame.caller != nullptr ? Signal::again : Signal::finished;
  }
};

template <class Result>
struct Promise : Frame, ResultSlot<Result> {
  TaskOf<Result> get_return_object() {
    static_assert(alignof(Promise) <= 16, "world memory is aligned to 16 bytes");
    return TaskOf<Result>(this);
  }
  std::suspend_always initial_suspend() noexcept { return {}; }
  ReturnToCaller final_suspend() noexcept { return {}; }
  [[noreturn]] void unhandled_exception() { throw; }
};

template <class T>
inline constexpr bool is_borrowed = std::is_pointer_v<T>;
template <class T, std::size_t Extent>
inline constexpr bool is_borrowed<std::span<T, Extent>> = true;
template <>
inline constexpr bool is_borrowed<std::string_view> = true;

template <class Parameter>
constexpr bool outlives_coroutine() {
  using Bare = std::remove_cvref_t<Parameter>;
  if constexpr (std::is_reference_v<Parameter>) {
    // A lambda is passed as a reference to its closure, which is empty if it captures nothing.
    return std::is_base_of_v<ProcessBase, Bare> || std::is_base_of_v<StateBase, Bare> ||
           std::is_empty_v<Bare>;
  } else {
    return !is_borrowed<Bare> || std::is_function_v<std::remove_pointer_t<Bare>>;
  }
}

template <class Result, class... Parameters>
struct CheckedPromise : Promise<Result> {
  // The check is in a function, as a lambda's closure is not complete when its promise is chosen.
  template <class... Arguments>
  explicit CheckedPromise(const Arguments&... arguments) {
    static_assert(
        (outlives_coroutine<Parameters>() && ...),
        "A coroutine's parameter could dangle. It may refer only to its own process and "
        "state: pass anything else by value or by handle, and capture nothing in a lambda");
    (check_owner(arguments), ...);
  }

private:
  template <class Argument>
  static void check_owner([[maybe_unused]] const Argument& argument) {
    if constexpr (std::is_base_of_v<ProcessBase, Argument>) require_running(argument);
  }
};

}  // namespace detail

/// A coroutine of a process. It starts when it is awaited, lives in world memory, and is destroyed,
/// running its locals' destructors, when the state is left. An exception that leaves it fails the
/// tick: the coroutine that awaits it cannot catch one.
template <class Result>
class [[nodiscard]] TaskOf : public detail::Awaitable<TaskOf<Result>> {
public:
  explicit TaskOf(detail::Frame* frame) : frame_(frame) {}
  TaskOf(TaskOf&& other) noexcept : frame_(other.release()) {}
  TaskOf& operator=(TaskOf&&) = delete;
  ~TaskOf() {
    if (frame_ != nullptr) frame_->coroutine().destroy();
  }

  /// Once it has finished. After a `first`, only the winner has.
  Result result() {
    TW_ASSERT(frame_ != nullptr && frame_->coroutine().done(), "the task has not finished");
    if constexpr (!std::is_void_v<Result>) {
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a finished task has returned.
      return std::move(*static_cast<detail::Promise<Result>*>(frame_)->result);
    }
  }

  [[nodiscard]] bool await_ready() const { return false; }
  void begin(detail::Strand& strand) {
    TW_ASSERT(frame_ != nullptr && frame_->strand == nullptr, "a task can be awaited only once");
    frame_->strand = &strand;
    frame_->owner = &frame_;
    frame_->caller = std::exchange(strand.leaf, frame_);
    strand.signal = detail::Signal::again;
  }
  Result await_resume() { return result(); }
  [[nodiscard]] detail::Frame* release() { return std::exchange(frame_, nullptr); }

private:
  detail::Frame* frame_;
};

using Task = TaskOf<void>;

}  // namespace tw

template <class Result, class... Parameters>
struct std::coroutine_traits<tw::TaskOf<Result>, Parameters...> {
  using promise_type = tw::detail::CheckedPromise<Result, Parameters...>;
};
