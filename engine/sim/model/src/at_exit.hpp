#pragma once

namespace tw::modelling {

/// Runs an action when the scope ends, however it ends.
template <class Action>
class AtExit {
public:
  explicit AtExit(Action action) : action_(action) {}
  AtExit(const AtExit&) = delete;
  AtExit& operator=(const AtExit&) = delete;
  ~AtExit() { action_(); }

private:
  Action action_;
};

}  // namespace tw::modelling
