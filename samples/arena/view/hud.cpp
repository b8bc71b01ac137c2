#include <array>

#include "hero.hpp"
#include "keys.hpp"
#include "stage.hpp"
#include "theme.hpp"

namespace arena {
namespace {

void draw_powers(tw::Canvas& screen, tw::Vec2 at, const Gear& gear) {
  const auto draw_power = [&](tw::Name icon, int ticks_left) {
    if (ticks_left == 0) return;
    draw_clip(screen, "art/items", icon, 0, at);
    draw_gauge(screen, {at.x - 7, at.y + 10, 14, 2},
               static_cast<float>(ticks_left) / Gear::power_ticks, colors::paper);
    at.x += 20;
  };
  draw_power("spread", gear.spread_ticks);
  draw_power("rapid", gear.rapid_ticks);
  draw_power("shield", gear.shield_ticks);
}

void draw_seat(const Stage& stage, int seat) {
  constexpr std::array<float, seat_count> lefts{6, 104, 452, 550};
  const float left = lefts.at(static_cast<std::size_t>(seat));
  const tw::Entity hero = stage.match.seat(seat).hero;
  if (!hero) {
    stage.screen.text({"P", seat + 1, " CAN JOIN"}, {left + 40, 7}, lettering(colors::slate));
    return;
  }
  const Health& health = hero.read(keys::health);
  draw_frame(stage.screen, hero_sheet(seat), "face", {left + 9, 10},
             {.tint = health.left > 0 ? tw::Color{} : colors::dim});
  for (int heart = 0; heart < health.full; ++heart) {
    draw_frame(stage.screen, "art/items", heart < health.left ? tw::Name("life") : "lost_life",
               {left + 26 + (static_cast<float>(heart) * 11), 11});
  }
  draw_powers(stage.screen, {left + 20, 36}, hero.read(keys::gear));
}

void draw_score(const Stage& stage) {
  const Score& score = stage.match.score;
  stage.screen.text({score.points}, {320, 3}, lettering(colors::gold, tw::Align::center, 2));
  if (stage.match.hour > 0) {
    stage.screen.text({stage.match.hour, ":00"}, {240, 7}, lettering(colors::dim));
  }
  if (score.multiplier() == 1) return;
  stage.screen.text({"X", score.multiplier()}, {378, 7}, lettering(colors::fire, tw::Align::left));
  draw_gauge(stage.screen, {396, 9, 30, 3},
             static_cast<float>(score.streak_ticks_left) / Score::streak_ticks, colors::fire);
}

void draw_hour_banner(const Stage& stage) {
  const float age = stage.age(stage.match.hour_start_tick);
  const float shown = tw::smoothstep(0, 14, age) - tw::smoothstep(100, 120, age);
  if (stage.match.hour == 0 || shown <= 0) return;
  const bool midnight = stage.match.hour == 12;
  const float top = midnight ? 236 : 108;
  const float slide = 30 * (1 - shown);
  stage.screen.rect({0, top - 8, 640, 52}, {.color = colors::ink.with_alpha(0.6F * shown)});
  const tw::Color color = (midnight ? colors::danger : colors::gold).with_alpha(shown);
  stage.screen.text(midnight ? "MIDNIGHT" : tw::concat({stage.match.hour, " O'CLOCK"}),
                    {320 - slide, top}, lettering(color, tw::Align::center, 3));
  stage.screen.text(stage.match.hour_title.text(), {320 + slide, top + 29},
                    lettering(colors::paper.with_alpha(shown)));
}

void draw_boss_health(const Stage& stage, const Health& health) {
  draw_gauge(stage.screen, {170, 351, 300, 6}, health.fraction(), colors::danger);
  for (const float x : {270.0F, 370.0F}) stage.screen.rect({x, 351, 1, 6}, {.color = colors::ink});
  stage.screen.text("THE CHRONARCH", {320, 341}, lettering(colors::paper));
}

/// Just after a wound is when a player most wants to hear of rewinding.
void draw_rewind_hint(const Stage& stage) {
  const tw::ViewTime& time = stage.frame.time;
  if (time.rewinding || time.replaying || time.networked || stage.match.frozen()) return;
  bool hurt = false;
  tw::query(keys::gear).read([&](const Gear& gear) { hurt = hurt || gear.grace_ticks > 0; });
  const tw::Color color =
      hurt ? tw::lerp(colors::time, tw::Color{}, stage.pulse(0.3F)) : colors::dim;
  stage.screen.text({"HOLD ", stage.prompt("rewind"), hurt ? " TO UNDO THAT" : " TO REWIND"},
                    {8, 351}, lettering(color, tw::Align::left));
}

}  // namespace

void draw_hud(const Stage& stage) {
  for (int seat = 0; seat < seat_count; ++seat) draw_seat(stage, seat);
  draw_score(stage);
  if (!stage.match.frozen()) draw_hour_banner(stage);
  tw::query(tags::boss, keys::health).read([&](const Health& health) {
    draw_boss_health(stage, health);
  });
  draw_rewind_hint(stage);
  if (stage.match.screen == Screen::battle && stage.frame.input.has_pointer()) {
    draw_frame(stage.screen, "art/items", "crosshair", stage.frame.input.pointer());
  }
}

}  // namespace arena
