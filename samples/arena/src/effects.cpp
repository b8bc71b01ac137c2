#include "effects.hpp"

#include "match.hpp"

namespace arena {

int lifetime_ticks(EffectKind kind) {
  switch (kind) {
    case EffectKind::muzzle:
      return 4;
    case EffectKind::spark:
    case EffectKind::afterimage:
      return 14;
    case EffectKind::burst:
    case EffectKind::blast:
      return 300;  // They leave scrap and soot on the floor.
    default:
      return 50;
  }
}

void show(Effect effect) {
  effect.start_tick = match().clock_ticks;
  tw::shared<Effects>().recent.push_back(effect);
}

void forget_old_effects() {
  const int now = match().clock_ticks;
  std::erase_if(tw::shared<Effects>().recent, [now](const Effect& effect) {
    return now - effect.start_tick >= lifetime_ticks(effect.kind);
  });
}

}  // namespace arena
