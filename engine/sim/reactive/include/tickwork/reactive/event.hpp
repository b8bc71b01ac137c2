#pragma once

#include <optional>
#include <utility>

#include <tickwork/reactive/subscribers.hpp>

namespace tw {

/// The value of an event or request that carries none.
struct Nothing {};

/// Something that happens, and is not remembered: `died.emit()`, `hit.emit({.damage = 3})`.
template <class T = Nothing>
class Event : public detail::Subscribable<T> {
public:
  // NOLINTNEXTLINE(performance-unnecessary-value-param): a subscriber may destroy the original.
  void emit(T value = {}) const { this->notify(value); }

  TW_FIELDS(this->subscribers_)
};

/// Something asked for, which the first to `take` it consumes. A newer one replaces it.
template <class T = Nothing>
class Request {
public:
  void make(T value = {}) { pending_ = std::move(value); }
  [[nodiscard]] bool pending() const { return pending_.has_value(); }
  /// Empty unless one is pending.
  std::optional<T> take() { return std::exchange(pending_, std::nullopt); }

  TW_FIELDS(pending_)

private:
  std::optional<T> pending_;
};

}  // namespace tw
