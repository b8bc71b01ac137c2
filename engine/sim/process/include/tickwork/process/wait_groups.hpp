#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <tuple>
#include <utility>

#include <tickwork/process/strand.hpp>

namespace tw {
namespace detail {

struct GroupWait : Wait {
  /// `always` begins the arm even if it would not have to wait.
  void (*begin_arm)(GroupWait& group, std::size_t index, bool always) = nullptr;
  std::span<Strand> arms;
  bool started = false;
  int winner = 0;
};

template <WaitKind Kind, class... Waits>
class [[nodiscard]] Group : public Awaitable<Group<Kind, Waits...>>, GroupWait {
public:
  explicit Group(Waits&&... waits)  // NOLINT(*-rvalue-reference-param-not-moved)
      : GroupWait{{.kind = Kind}, &begin_one}, waits_(std::forward<Waits>(waits)...) {}
  Group(Group&& other) noexcept
      : GroupWait{{.kind = Kind}, &begin_one}, waits_(std::move(other.waits_)) {}
  Group& operator=(Group&&) = delete;
  ~Group() {
    for (Strand& arm : strands_) unwind(arm);
  }

  [[nodiscard]] bool await_ready() const { return false; }
  void begin(Strand& strand) {
    arms = strands_;
    started = false;
    strand.wait_for(*this, 0);
  }
  auto await_resume() const {  // NOLINT(*-nodiscard)
    if constexpr (Kind == WaitKind::first) return winner;
  }

private:
  static void begin_one(GroupWait& group, std::size_t index, bool always) {
    Strand& arm = group.arms[index];
    const auto begin_wait = [&](auto& wait) {
      if (always || !wait.await_ready()) {
        wait.begin(arm);
      } else {
        arm.signal = Signal::finished;
      }
    };
    std::size_t at = 0;
    std::apply([&](auto&... waits) { ((at++ == index ? begin_wait(waits) : void()), ...); },
               static_cast<Group&>(group).waits_);
  }

  std::tuple<Waits...> waits_;
  std::array<Strand, sizeof...(Waits)> strands_;
};

}  // namespace detail

/// Runs waits and tasks side by side, in the order given, until one ends, and gives its index. The
/// rest are destroyed at once. To keep a result, pass a local, and then ask it for its `result()`.
template <class... Waits>
  requires(sizeof...(Waits) > 0)
auto first(Waits&&... waits) {
  return detail::Group<detail::WaitKind::first, Waits...>(std::forward<Waits>(waits)...);
}

/// The same, until every one has ended.
template <class... Waits>
  requires(sizeof...(Waits) > 0)
auto all(Waits&&... waits) {
  return detail::Group<detail::WaitKind::all, Waits...>(std::forward<Waits>(waits)...);
}

}  // namespace tw
