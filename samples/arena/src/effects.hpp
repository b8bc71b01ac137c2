#pragma once

#include <cstdint>

#include <tickwork/tickwork.hpp>

namespace arena {

enum class EffectKind : std::uint8_t {
  muzzle,
  spark,
  afterimage,
  wound,
  sparkle,
  points,
  portal,
  burst,
  blast,
  quake,
  nova,
};

/// A note that something worth showing happened. The view draws it from its age alone, so sparks
/// and smoke pause, rewind and load with the game.
struct Effect {
  EffectKind kind = EffectKind::spark;
  tw::Vec2 position;
  tw::Vec2 direction;
  int seat = 0;  ///< Whose colour it has, if anyone's.
  int points = 0;
  tw::Name label;
  int start_tick = 0;  ///< On the match's clock.
  TW_FIELDS(kind, position, direction, seat, points, label, start_tick)
};

struct Effects {
  tw::Vector<Effect> recent;
  TW_FIELDS(tw::cosmetic(recent))
};

[[nodiscard]] int lifetime_ticks(EffectKind kind);

/// Starts the effect now.
void show(Effect effect);

void forget_old_effects();

}  // namespace arena
