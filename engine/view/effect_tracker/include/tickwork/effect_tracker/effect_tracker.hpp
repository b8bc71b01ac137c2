#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tickwork/effects/effect.hpp>

namespace tw {

struct StartedEffect {
  std::uint64_t id = 0;  ///< Never used twice.
  Effect effect;
};

/// What a view should do about effects in one frame.
struct EffectChanges {
  std::vector<StartedEffect> started;
  /// The IDs of those that were started, and then turned out not to have happened.
  std::vector<std::uint64_t> stopped;
};

/// Whether a view should show the effect now, if it has not yet.
[[nodiscard]] bool is_due(const Effect& effect, std::int64_t confirmed_tick,
                          std::span<const int> local_players);

/// Compares the effects that the world says have happened with those that have been shown. So it
/// does not matter how often a tick was run between two frames.
class EffectTracker {
public:
  /// An effect that a correction moves by up to this many ticks is the same effect.
  static constexpr int tolerance_ticks = 4;

  /// Once a frame. With no network, every tick is confirmed. The result lasts until the next call.
  const EffectChanges& update(const World& world, std::int64_t confirmed_tick,
                              std::span<const int> local_players);
  /// After a seek or a load: the next update stops all that was started, and starts nothing.
  void note_jump() { jumped_ = true; }

private:
  struct Known {
    std::uint64_t id = 0;  ///< 0 if it was passed over, and never started.
    Effect effect;
    bool matched = false;
  };

  [[nodiscard]] bool match(const Effect& effect, int max_shift_ticks);

  std::vector<Known> known_;  ///< In the order of their ticks.
  EffectChanges changes_;
  std::uint64_t last_id_ = 0;
  std::int64_t last_tick_ = 0;
  bool jumped_ = false;
};

}  // namespace tw
