#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include <tickwork/state/world.hpp>

namespace tw {

/// Past states of one world, within a memory budget.
///
/// Keyframes are evenly spaced, and most are stored as a difference from a whole one. Footholds are
/// a few whole snapshots between the last keyframe and the present, laid while stepping backwards.
class Keyframes {
public:
  /// The world's present state is the first keyframe.
  Keyframes(const World& world, std::size_t budget_bytes);

  /// Call after each new tick. Keeps the state if a keyframe is due.
  void offer(const World& world);
  /// Does nothing if the budget has no room.
  void add_foothold(const World& world);

  /// The latest tick that is kept and is not after `tick`, which must not be before `first_tick`.
  [[nodiscard]] std::int64_t nearest(std::int64_t tick) const;
  /// Puts the world at `nearest(tick)`.
  void restore(World& world, std::int64_t tick);

  /// Forgets what is not needed to reach `tick` and later ticks.
  void forget_before(std::int64_t tick);
  void forget_after(std::int64_t tick);

  [[nodiscard]] std::int64_t first_tick() const { return keyframes_.front().tick; }
  [[nodiscard]] std::size_t size_bytes() const;

private:
  struct Keyframe {
    std::int64_t tick = 0;
    std::shared_ptr<const Snapshot> base;
    std::vector<std::uint32_t> delta;
    std::size_t state_bytes = 0;
  };
  struct Foothold {
    std::int64_t tick = 0;
    Snapshot snapshot;
  };

  static constexpr std::int64_t closest_spacing_ticks = 16;

  void add(const World& world);
  /// For the state in `scratch_`, whose delta it leaves in `scratch_delta_`.
  [[nodiscard]] bool base_still_pays();
  void fit_budget();
  void release(Keyframe& keyframe);
  [[nodiscard]] const Keyframe& keyframe_for(std::int64_t tick) const;
  [[nodiscard]] const Foothold* foothold_for(std::int64_t tick) const;

  std::size_t budget_bytes_;
  std::int64_t spacing_ticks_ = closest_spacing_ticks;
  std::deque<Keyframe> keyframes_;
  std::size_t kept_bytes_ = 0;
  std::size_t wasted_bytes_ = 0;
  Snapshot newest_;  ///< The state that was added last.
  std::vector<Foothold> footholds_;
  Snapshot scratch_;
  std::vector<std::uint32_t> scratch_delta_;
};

}  // namespace tw
