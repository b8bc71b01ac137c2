#pragma once

#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <source_location>

// What the runtime keeps of suspended coroutines. Games have no need of this file.

namespace tw::detail {

struct Strand;

/// The `co_await` at which a coroutine last stopped. A debugger shows it, and nothing hashes it.
#if TICKWORK_DEVELOPMENT
using AwaitSite = std::source_location;
#else
struct AwaitSite {
  static constexpr AwaitSite current() { return {}; }
};
#endif

/// The part of a coroutine's promise that does not depend on its result.
struct Frame {
  Strand* strand = nullptr;
  Frame* caller = nullptr;
  Frame** owner = nullptr;  ///< Where its `Task` points at it. Cleared if the runtime destroys it.
  const char* wait_name = nullptr;  ///< Of the named wait that it is at, if any.
  [[no_unique_address]] AwaitSite site;

  /// Every promise that is aligned to 16 bytes or less lies at the same place in its frame.
  [[nodiscard]] std::coroutine_handle<> coroutine() {
    return std::coroutine_handle<Frame>::from_promise(*this);
  }

  static void* operator new(std::size_t size_bytes);  // NOLINT(*-new-delete-overloads)
  static void operator delete(void* frame, std::size_t size_bytes) noexcept;
};

enum class WaitKind : std::uint8_t { ticks, condition, message, process_end, first, all };

/// A wait for more than time. It lives in the frame that awaits it.
struct Wait {
  WaitKind kind = WaitKind::ticks;
  bool over = false;
};

/// Why a strand last gave control back.
enum class Signal : std::uint8_t {
  timed,    ///< It waits for `ticks_left` alone.
  waiting,  ///< It waits for `wait`, for at most `ticks_left`.
  again,    ///< It called or returned from a coroutine: resume `leaf` at once.
  leaving,  ///< It awaited a `go`.
  finished,
};

/// A stack of coroutines: a state's `code`, or one arm of a `first` or `all`.
struct Strand {
  Frame* leaf = nullptr;
  Wait* wait = nullptr;
  std::uint32_t ticks_left = 0;  ///< 0 means no limit.
  std::uint32_t names_hash = 0;  ///< Of the frames' wait names, so that hashing touches no frame.
  Signal signal = Signal::finished;

  void wait_for(Wait& awaited, std::uint32_t limit_ticks) {
    awaited.over = false;
    wait = &awaited;
    ticks_left = limit_ticks;
    signal = Signal::waiting;
  }
};

/// Destroys the strand's coroutines, innermost first, and leaves it finished.
void unwind(Strand& strand) noexcept;

/// The base of all that can be awaited. `Self::begin(Strand&)` tells the strand what to wait for,
/// whether a coroutine awaits it or it is an arm of a `first` or `all`.
template <class Self>
struct Awaitable {
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> coroutine,
                     AwaitSite site = AwaitSite::current()) {
    coroutine.promise().site = site;
    static_cast<Self*>(this)->begin(*coroutine.promise().strand);
  }
};

}  // namespace tw::detail
