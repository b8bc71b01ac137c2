#pragma once

#include <tickwork/game_view/game_view.hpp>

#include "match.hpp"
#include "widgets.hpp"

namespace arena {

/// What every part of the picture is drawn from, and on.
struct Stage {
  const tw::ViewFrame& frame;
  const Match& match;
  tw::Canvas& world;
  tw::Canvas& screen;
  float now = 0;  ///< The match's clock, between ticks.

  [[nodiscard]] float age(int start_tick) const {
    return tw::max(now - static_cast<float>(start_tick), 0.0F);
  }
};

void draw_room(const Stage& stage);
void draw_enemies(const Stage& stage);
void draw_heroes(const Stage& stage);
void draw_effects(const Stage& stage);
void draw_empty_seats(const Stage& stage);
void draw_logo(const Stage& stage, tw::Rect area);

/// Swells from 0 to 1 and back in real time, so that prompts stay lively in a frozen game.
[[nodiscard]] inline float pulse(const tw::ViewTime& time, float period_seconds = 1) {
  const auto seconds = static_cast<float>(time.real_seconds);
  return 0.5F + (0.5F * tw::cos(seconds * tw::tau / period_seconds));
}

/// How far the effects of the moment throw the camera.
[[nodiscard]] tw::Vec2 camera_shake(const tw::World& world, float now);

}  // namespace arena
