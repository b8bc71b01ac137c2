#include <algorithm>
#include <climits>

#include <tickwork/json/json.hpp>
#include <tickwork/process/passes.hpp>
#include <tickwork/reactive/timer.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/value_reader.hpp>

namespace tw {
namespace {

/// Counts the ticks in which its mask was not blocked, since a timer first asked for it.
struct MaskClock {
  Mask mask;
  std::int64_t now = 0;
  TW_FIELDS(mask, now)
};

struct MaskClocks {
  static constexpr std::string_view tw_name = "clocks";
  static constexpr int tw_order = -10;

  Vector<MaskClock> clocks;

  Vector<MaskClock>& tw_value() { return clocks; }

  void tw_phase(World& /*world*/, Phase phase) {
    if (phase != Phase::input) return;
    const Mask blocking = blocking_mask();
    for (MaskClock& clock : clocks) {
      if (!clock.mask.has(blocking) && clock.now < INT64_MAX / 2) ++clock.now;
    }
  }
};

const MaskClock* find_clock(Mask mask) {
  const auto* part = viewed_world().find_part<MaskClocks>();
  if (part == nullptr) return nullptr;
  const auto found = std::ranges::find(part->clocks, mask, &MaskClock::mask);
  return found != part->clocks.end() ? &*found : nullptr;
}

/// Keeps sums in range, whatever an edited save holds.
std::int64_t bounded(std::int64_t moment) {
  return std::clamp<std::int64_t>(moment, 0, INT64_MAX / 2);
}

std::int64_t moment_after(Mask mask, int ticks) {
  const MaskClock* clock = find_clock(mask);
  if (clock == nullptr) clock = &shared<MaskClocks>().clocks.emplace_back(MaskClock{mask});
  return bounded(clock->now) + std::max(ticks, 0);
}

int ticks_until(Mask mask, std::int64_t moment) {
  const MaskClock* clock = find_clock(mask);
  const std::int64_t left = bounded(moment) - (clock != nullptr ? bounded(clock->now) : 0);
  return static_cast<int>(std::clamp<std::int64_t>(left, 0, INT_MAX));
}

float fraction_gone(int ticks_left, int length_ticks) {
  if (ticks_left == 0) return 1;
  if (ticks_left >= length_ticks) return 0;
  return static_cast<float>(length_ticks - ticks_left) / static_cast<float>(length_ticks);
}

}  // namespace

void Timer::start(int length_ticks) {
  started_ = true;
  length_ticks_ = length_ticks;
  ends_at_ = moment_after(mask_, length_ticks);
}

bool Timer::take_done() {
  if (!done()) return false;
  stop();
  return true;
}

int Timer::ticks_left() const { return started_ ? ticks_until(mask_, ends_at_) : 0; }

float Timer::progress() const { return started_ ? fraction_gone(ticks_left(), length_ticks_) : 0; }

bool Cooldown::try_use() {
  if (!ready()) return false;
  restart();
  return true;
}

void Cooldown::restart() { state_.ready_at = moment_after(state_.mask, state_.length_ticks); }

int Cooldown::ticks_left() const { return ticks_until(state_.mask, state_.ready_at); }

float Cooldown::progress() const { return fraction_gone(ticks_left(), state_.length_ticks); }

void Cooldown::tw_write(ValueWriter& writer) const { writer.write(state_); }

void Cooldown::tw_read(ValueReader& reader, const Json& json) {
  json.is_object() ? reader.read(json, state_) : reader.read(json, state_.length_ticks);
}

}  // namespace tw
