#include <algorithm>

#include <tickwork/effect_tracker/effect_tracker.hpp>
#include <tickwork/state/world.hpp>

namespace tw {

bool is_due(const Effect& effect, std::int64_t confirmed_tick, std::span<const int> local_players) {
  return (!effect.when_confirmed || effect.tick <= confirmed_tick) &&
         (effect.player < 0 || std::ranges::count(local_players, effect.player) > 0);
}

bool EffectTracker::match(const Effect& effect, int max_shift_ticks) {
  auto known = std::ranges::lower_bound(known_, effect.tick - max_shift_ticks, {},
                                        [](const Known& each) { return each.effect.tick; });
  for (; known != known_.end() && known->effect.tick <= effect.tick + max_shift_ticks; ++known) {
    const Effect& shown = known->effect;
    if (known->matched || shown.kind != effect.kind || shown.name != effect.name) continue;
    // A correction can give a newborn source another ID, but then it keeps its tick and its place.
    const bool same_birth =
        max_shift_ticks > 0 && shown.tick == effect.tick && shown.position == effect.position;
    if (shown.source != effect.source && !same_birth) continue;
    known->matched = true;
    return true;
  }
  return false;
}

const EffectChanges& EffectTracker::update(const World& world, std::int64_t confirmed_tick,
                                           std::span<const int> local_players) {
  changes_.started.clear();
  changes_.stopped.clear();
  const bool jumped = std::exchange(jumped_, false);
  const bool silent = jumped || world.tick() < last_tick_;
  last_tick_ = world.tick();
  const std::span<const Effect> recent = recent_effects(world);
  const std::int64_t too_old = world.tick() - effect_memory_ticks;

  // Exact matches go first, so that one which moved cannot take the place of one which did not.
  std::vector<const Effect*> unmatched;
  for (const Effect& effect : recent) {
    if (effect.tick <= too_old || !is_due(effect, confirmed_tick, local_players)) continue;
    if (jumped || !match(effect, 0)) unmatched.push_back(&effect);
  }
  if (!jumped) {
    std::erase_if(unmatched, [&](const Effect* effect) { return match(*effect, tolerance_ticks); });
  }

  // A full log forgets its oldest effects, which did happen.
  const bool crowded = recent.size() >= max_recent_effects / 2;
  const std::int64_t vouched_after = crowded ? std::max(too_old, recent.front().tick) : too_old;
  std::erase_if(known_, [&](Known& known) {
    if (std::exchange(known.matched, false)) return false;
    if (known.id != 0 && (jumped || known.effect.tick > vouched_after + tolerance_ticks)) {
      changes_.stopped.push_back(known.id);
    }
    return true;
  });

  for (const Effect* effect : unmatched) {
    const bool stale = effect->tick <= too_old + tolerance_ticks;
    known_.push_back({.id = silent || stale ? 0 : ++last_id_, .effect = *effect});
    if (known_.back().id != 0) changes_.started.push_back({last_id_, *effect});
  }
  std::ranges::stable_sort(known_, {}, [](const Known& known) { return known.effect.tick; });
  return changes_;
}

}  // namespace tw
