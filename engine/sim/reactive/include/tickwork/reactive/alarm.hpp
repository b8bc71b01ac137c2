#pragma once

#include <cstdint>

#include <tickwork/reactive/callback.hpp>

namespace tw {

/// A handle to a callback that is due later. Dropping it cancels nothing.
struct Alarm {
  std::uint64_t id = 0;
  TW_FIELDS(id)

  /// False once it has rung for the last time, been cancelled, or lost its owner.
  [[nodiscard]] bool pending() const { return ticks_left() > 0; }
  [[nodiscard]] int ticks_left() const;
  void cancel() const;
};

namespace detail {
Alarm set_alarm(const Listener& listener, int delay_ticks, bool repeats);
}

/// `tw::after<&Bomb::explode>(*this, 90)` calls back early in the tick that many from now, and at
/// least one. Alarms of one tick ring in the order of setting. One stands still while its owner is
/// paused, and ends with it.
template <auto Pointer, class O>
Alarm after(const O& owner, int delay_ticks) {
  return detail::set_alarm(detail::listener_of<Pointer, void, void>(owner), delay_ticks, false);
}

/// The same, over and over.
template <auto Pointer, class O>
Alarm every(const O& owner, int period_ticks) {
  return detail::set_alarm(detail::listener_of<Pointer, void, void>(owner), period_ticks, true);
}

}  // namespace tw
