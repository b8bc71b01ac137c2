#include "effects.hpp"

#include <tickwork/effects/sound.hpp>

#include "match.hpp"

namespace arena {
namespace {

/// Empty for an effect that is silent.
tw::Name sound_of(EffectKind kind) {
  switch (kind) {
    case EffectKind::muzzle:
      return "sounds/shot";
    case EffectKind::spark:
      return "sounds/spark";
    case EffectKind::wound:
      return "sounds/wound";
    case EffectKind::sparkle:
      return "sounds/sparkle";
    case EffectKind::portal:
      return "sounds/portal";
    case EffectKind::burst:
      return "sounds/burst";
    case EffectKind::blast:
      return "sounds/blast";
    case EffectKind::quake:
      return "sounds/quake";
    case EffectKind::nova:
      return "sounds/nova";
    default:
      return {};
  }
}

}  // namespace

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
  if (const tw::Name sound = sound_of(effect.kind); !sound.empty()) {
    tw::play_sound(sound, {.pitch_spread = 0.08F, .at = effect.position});
  }
}

void forget_old_effects() {
  const int now = match().clock_ticks;
  std::erase_if(tw::shared<Effects>().recent, [now](const Effect& effect) {
    return now - effect.start_tick >= lifetime_ticks(effect.kind);
  });
}

}  // namespace arena
