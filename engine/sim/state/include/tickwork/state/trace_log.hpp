#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tickwork/state/observer.hpp>

namespace tw {

struct TraceOptions {
  TraceLevel level = TraceLevel::hooks;
  /// Keep only these owners, each given as a type ("Boss"), a name, or a label ("Boss#12").
  /// None means all.
  std::vector<std::string> owners;
};

/// Writes what a world does as lines of "TICK OWNER WHAT", the same on every run and machine.
class TraceLog final : public Observer {
public:
  explicit TraceLog(TraceOptions options = {});

  void on_tick_begin(std::int64_t tick) override { tick_ = tick; }
  void on_hook_begin(const Hook& hook) override;
  void on_event(TraceLevel level, const HookOwner& owner, TextPieces text) override;

  /// Hands over the lines written since the last call.
  [[nodiscard]] std::string take();

private:
  TraceOptions options_;
  std::int64_t tick_ = 0;
  std::string text_;
};

}  // namespace tw
