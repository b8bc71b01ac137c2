#pragma once

#include <functional>
#include <utility>

namespace tw::ui {

/// Calls a callback if it is set. It runs a copy, so that the callback may replace itself.
template <class Signature, class... Arguments>
void notify(const std::function<Signature>& callback, Arguments&&... arguments) {
  if (!callback) return;
  std::function<Signature>{callback}(std::forward<Arguments>(arguments)...);
}

}  // namespace tw::ui
