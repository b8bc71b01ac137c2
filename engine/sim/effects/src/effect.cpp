#include <algorithm>

#include <tickwork/effects/effect.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/state/containers.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {
namespace {

struct EffectLog {
  static constexpr std::string_view tw_name = "effects";
  static constexpr bool tw_cosmetic = true;

  Vector<Effect> recent;
  TW_FIELDS()

  void tw_phase(World& world, Phase phase) {
    if (phase != Phase::input) return;
    std::erase_if(recent, [&](const Effect& effect) {
      return world.tick() - effect.tick > max(effect.keep_ticks, effect_memory_ticks);
    });
  }
};

/// A proxy sees the world as read-only, but may change its looks. A view may not.
World& world_for_effects() {
  const World& viewed = viewed_world();
  return viewed.stepping() ? const_cast<World&>(viewed) : world();
}

}  // namespace

void emit_effect(const Effect& effect) {
  World& current = world_for_effects();
  const WorldScope scope(current);
  Vector<Effect>& recent = current.part<EffectLog>().recent;
  std::size_t alike = 0;
  for (auto at = recent.rbegin(); at != recent.rend() && at->tick == current.tick(); ++at) {
    alike += at->kind == effect.kind && at->name == effect.name ? 1 : 0;
  }
  if (alike == max_like_effects_per_tick) return;
  if (recent.size() == max_recent_effects) {
    recent.erase(recent.begin(), recent.begin() + (max_recent_effects / 8));
  }
  Effect& added = recent.emplace_back(effect);
  added.tick = current.tick();
  added.seed = static_cast<std::uint32_t>(
      hash_combine(hash_combine(effect.name.id(), static_cast<std::uint64_t>(added.tick)), alike));
}

std::span<const Effect> recent_effects(const World& world) {
  const auto* log = world.find_part<EffectLog>();
  return log != nullptr ? std::span(log->recent) : std::span<const Effect>();
}

void place_at(Effect& effect, Entity source) {
  effect.source = source;
  for (Entity above = source; above; above = above.parent()) {
    if (!above.has(builtin::transform_3d)) continue;
    effect.place = EffectPlace::in_3d;
    effect.position = source.position_3d();
    return;
  }
  const Vec2 position = source.position();
  effect.place = EffectPlace::in_2d;
  effect.position = {position.x, position.y, 0};
}

}  // namespace tw
