#pragma once

#include <cstdint>

#include <tickwork/process/mask.hpp>
#include <tickwork/state/describe.hpp>

// Both of these note a moment on a clock, so they cost nothing while they run and work anywhere: as
// an entity's value, or as a field. The clock stands still in each tick that begins with one of
// their mask's flags blocked.

namespace tw {

/// Counts ticks down, once.
class Timer {
public:
  Timer() = default;
  explicit Timer(Mask paused_by) : mask_(paused_by) {}

  /// It is done `length_ticks` ticks from now, or at once for 0 or fewer.
  void start(int length_ticks);
  /// Back to neither running nor done.
  void stop() { started_ = false; }

  [[nodiscard]] bool running() const { return ticks_left() > 0; }
  [[nodiscard]] bool done() const { return started_ && ticks_left() == 0; }
  /// True once for each time that it is done. It is then stopped.
  bool take_done();
  [[nodiscard]] int ticks_left() const;
  /// From 0 at its start to 1 when done; 0 when stopped.
  [[nodiscard]] float progress() const;

  TW_FIELDS(started_, length_ticks_, ends_at_, mask_)

private:
  std::int64_t ends_at_ = 0;
  Mask mask_ = mask::pausable;
  int length_ticks_ = 0;
  bool started_ = false;
};

/// Lets something happen at most once in so many ticks. It starts ready. In a scene, write its bare
/// length.
class Cooldown {
public:
  Cooldown() = default;
  explicit Cooldown(int length_ticks, Mask paused_by = mask::pausable)
      : state_{.length_ticks = length_ticks, .mask = paused_by} {}

  [[nodiscard]] bool ready() const { return ticks_left() == 0; }
  /// If it is ready, starts it and gives true: `if (reload.try_use()) fire();`
  bool try_use();
  /// Starts it, ready or not.
  void restart();
  void make_ready() { state_.ready_at = 0; }
  [[nodiscard]] int ticks_left() const;
  /// From 0 when just used to 1 when ready.
  [[nodiscard]] float progress() const;

  [[nodiscard]] int length_ticks() const { return state_.length_ticks; }
  /// From its next use on.
  void set_length_ticks(int length_ticks) { state_.length_ticks = length_ticks; }

  TW_FIELDS(state_)
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);

private:
  struct State {
    static constexpr std::string_view tw_name = "Cooldown";

    int length_ticks = 0;
    std::int64_t ready_at = 0;
    Mask mask = mask::pausable;
    TW_FIELDS(length_ticks, ready_at, mask)
  };

  State state_;
};

}  // namespace tw
