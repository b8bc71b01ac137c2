#include "hero.hpp"
#include "keys.hpp"
#include "room.hpp"
#include "stage.hpp"
#include "theme.hpp"

namespace arena {
namespace {

float share(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }

void draw_blaster(const Stage& stage, int seat, tw::Vec2 at, const Gear& gear) {
  const float kick = gear.reload_ticks > 3 ? 1 : 4;
  draw_frame(stage.world, hero_sheet(seat), "blaster", at + shot_lift + (gear.aim * kick),
             {.layer = gear.aim.y < -0.5F ? layers::floor : layers::shots,
              .rotation = tw::angle_of(gear.aim),
              .flip_y = gear.aim.x < 0});
}

void draw_shield(const Stage& stage, tw::Vec2 at, int ticks_left) {
  const bool blinking_out = ticks_left < 90 && ticks_left % 10 < 5;
  if (ticks_left == 0 || blinking_out) return;
  const tw::Vec2 center = at - tw::Vec2{0, 12};
  stage.world.circle(center, 17, {.color = colors::time.with_alpha(0.2F), .layer = layers::air});
  draw_frame(stage.world, "art/effects", "bubble", center,
             {.layer = layers::air, .tint = colors::time});
}

void draw_call_for_help(const Stage& stage, tw::Vec2 at, const Gear& gear, tw::Color color) {
  if (tw::query(tags::standing).count() == 0) return;
  stage.world.circle(at, 22,
                     {.color = color.with_alpha(0.4F), .layer = layers::floor, .thickness = 1});
  stage.world.arc(at, 22, share(gear.helped_ticks, Gear::revival_ticks),
                  {.color = color, .layer = layers::floor, .thickness = 3});
  tw::TextStyle style = lettering(color);
  style.layer = layers::air;
  stage.world.text("HELP!", at - tw::Vec2{0, 24 + (2 * pulse(stage.frame.time))}, style);
}

void draw_hero(const Stage& stage, tw::Entity hero, int seat, const Gear& gear) {
  const tw::Vec2 at = stage.frame.position(hero);
  const tw::Color color = colors::seats.at(static_cast<std::size_t>(seat));
  stage.world.glow(at, 52, {.color = color.with_alpha(0.2F), .additive = true});
  draw_shadow(stage.world, at, 9);
  if (!hero.has(tags::standing)) return draw_call_for_help(stage, at, gear, color);

  draw_blaster(stage, seat, at, gear);
  draw_shield(stage, at, gear.shield_ticks);
  if (gear.dash_ticks > 0) {
    draw_gauge(stage.world, {at.x - 7, at.y + 5, 14, 1},
               1 - share(gear.dash_ticks, Gear::dash_recovery_ticks), color, layers::floor);
  }
}

}  // namespace

void draw_heroes(const Stage& stage) {
  tw::query(keys::gear, keys::seat).read([&](tw::Entity hero, const Gear& gear, int seat) {
    draw_hero(stage, hero, seat, gear);
  });
}

}  // namespace arena
