#pragma once

#include <cstdint>
#include <type_traits>

#include <tickwork/hash/hash.hpp>
#include <tickwork/hash/name.hpp>
#include <tickwork/process/strand.hpp>

/// A save cannot hold a coroutine's frame, so a plain coroutine restarts from its top when one is
/// loaded. A resumable one goes on from the named wait at which it was saved:
///
///     tw::Task code(Boss& self) {
///       TW_RESUMABLE {
///         for (volley = 0; volley < 3; ++volley) {
///           TW_WAIT("reload", tw::ticks(20));
///         }
///       }
///     }
///
/// Whatever lives across a named wait must be a field, as `volley` is: the compiler rejects an
/// initialised local. Put nothing before `TW_RESUMABLE`, and no `TW_WAIT` in a `switch` of your
/// own.
#define TW_RESUMABLE                         \
  switch (::tw::detail::take_resume_point()) \
  default:

/// Awaits anything that `co_await` can. The name must be unique in its coroutine. Loading evaluates
/// the expression again if it is a task, `until`, `first` or `all`, so their arguments must have no
/// side effects; it does not for `ticks`, `receive` and `end_of`.
#define TW_WAIT(name, ...) TW_NAMED_WAIT(static_cast<void>, name, __VA_ARGS__)

/// The same, and assigns what the wait gives to `target`.
#define TW_WAIT_INTO(target, name, ...) TW_NAMED_WAIT((target) =, name, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TW_NAMED_WAIT(use, name, ...)                                            \
  do {                                                                           \
    TW_FALL_THROUGH                                                              \
    case ::tw::name_id(name):                                                    \
      use(co_await ::tw::detail::named_wait(name, [&] { return __VA_ARGS__; })); \
  } while (false)
// NOLINTEND(bugprone-macro-parentheses)

#ifdef __clang__
#define TW_FALL_THROUGH
#else
#define TW_FALL_THROUGH [[fallthrough]];
#endif

namespace tw::detail {

/// While a save is being loaded, the ID of the wait to jump to, once. Otherwise 0.
[[nodiscard]] std::uint64_t take_resume_point();
/// Whether the coroutine has just jumped to the wait that it is now making. True once.
[[nodiscard]] bool take_arrival(Name wait);

template <class Inner>
class [[nodiscard]] NamedWait {
public:
  template <class Make>
  NamedWait(Name name, const Make& make)
      : name_(name), loading_(take_arrival(name)), inner_(make_inner(loading_, make)) {}

  [[nodiscard]] bool await_ready() { return !loading_ && inner_.await_ready(); }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> coroutine,
                     AwaitSite site = AwaitSite::current()) {
    frame_ = &coroutine.promise();
    frame_->site = site;
    frame_->wait_name = name_.text().data();
    Strand& strand = *frame_->strand;
    outer_hash_ = strand.names_hash;
    strand.names_hash = static_cast<std::uint32_t>(hash_combine(outer_hash_, name_.id()));
    inner_.begin(strand);
  }
  decltype(auto) await_resume() {
    if (frame_ != nullptr) {
      frame_->wait_name = nullptr;
      frame_->strand->names_hash = outer_hash_;
    }
    return inner_.await_resume();
  }

private:
  template <class Make>
  static Inner make_inner([[maybe_unused]] bool loading, const Make& make) {
    if constexpr (requires { Inner::saved_whole; }) {
      if (loading) return Inner();
    }
    return make();
  }

  Name name_;
  Frame* frame_ = nullptr;
  std::uint32_t outer_hash_ = 0;
  bool loading_;
  Inner inner_;
};

template <class Make>
auto named_wait(Name name, const Make& make) {
  return NamedWait<std::invoke_result_t<const Make&>>(name, make);
}

}  // namespace tw::detail
