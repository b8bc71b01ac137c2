#include "hud.hpp"

#include <tickwork/state/json_form.hpp>

#include "hero.hpp"
#include "keys.hpp"
#include "theme.hpp"

namespace arena {
namespace {

using tw::Json;

Json list_powers(const Gear& gear) {
  Json powers = Json::array();
  const auto add = [&](const char* frame, int ticks_left) {
    if (ticks_left == 0) return;
    powers.push_back(Json::object(
        {{"frame", frame}, {"left", static_cast<float>(ticks_left) / Gear::power_ticks}}));
  };
  add("spread_0", gear.spread_ticks);
  add("rapid_0", gear.rapid_ticks);
  add("shield_0", gear.shield_ticks);
  return powers;
}

Json describe_seat(const Match& match, int seat) {
  Json shown = Json::object({{"number", seat + 1}, {"hearts", Json::array()}, {"powers", {}}});
  const tw::Entity hero = match.seat(seat).hero;
  if (!hero) return shown;
  const Health& health = hero.read(keys::health);
  for (int heart = 0; heart < health.full; ++heart) {
    shown.at("hearts").push_back(heart < health.left ? "life" : "lost_life");
  }
  shown.set("face", Json::object({{"sheet", hero_sheet(seat).text()}, {"frame", "face"}}));
  shown.set("tint", tw::to_json(health.left > 0 ? tw::Color{} : colors::dim));
  shown.set("powers", list_powers(hero.read(keys::gear)));
  return shown;
}

Json describe_banner(const Match& match, float now) {
  if (match.hour == 0 || match.frozen()) return {};
  const float age = now - static_cast<float>(match.hour_start_tick);
  const float shown = tw::smoothstep(0, 14, age) - tw::smoothstep(100, 120, age);
  return Json::object({{"shown", shown},
                       {"margin", Json::array({0, match.hour == 12 ? 228 : 100, 0, 0})},
                       {"slide", Json::array({0, 0, 60 * (1 - shown), 0})}});
}

void paint_boss_health(tw::Canvas& screen, tw::Rect area, const Json& fraction) {
  draw_gauge(screen, area, fraction.as_float(), colors::danger);
  for (const float third : {1.0F, 2.0F}) {
    screen.rect({area.x + (area.width * third / 3), area.y, 1, area.height},
                {.color = colors::ink});
  }
}

}  // namespace

void Hud::update(tw::ViewFrame& frame, const Match& match, float now) {
  Json seats = Json::array();
  for (int seat = 0; seat < seat_count; ++seat) seats.push_back(describe_seat(match, seat));
  Json bosses = Json::array();
  tw::query(tags::boss, keys::health).read([&](const Health& health) {
    bosses.push_back(health.fraction());
  });
  // Just after a wound is when a player most wants to hear of rewinding.
  bool hurt = false;
  tw::query(keys::gear).read([&](const Gear& gear) { hurt = hurt || gear.grace_ticks > 0; });
  const tw::ViewTime& time = frame.time;

  ui_.set("match", tw::to_json(match));
  ui_.set("seats", std::move(seats));
  ui_.set("bosses", std::move(bosses));
  ui_.set("banner", describe_banner(match, now));
  ui_.set("multiplier", match.score.multiplier());
  ui_.set("streak_left", static_cast<float>(match.score.streak_ticks_left) / Score::streak_ticks);
  ui_.set("can_rewind", !time.rewinding && !time.replaying && !time.networked && !match.frozen());
  ui_.set("hurt", hurt);
  ui_.set("alarm_color", tw::to_json(tw::lerp(colors::time, tw::Color{}, pulse(time, 0.3F))));
  ui_.update(frame);
}

void Hud::draw(const Stage& stage) {
  ui_.draw(stage.screen, {{"boss_health", paint_boss_health}});
  if (stage.match.screen == Screen::battle && stage.frame.input.has_pointer()) {
    draw_frame(stage.screen, "art/items", "crosshair", stage.frame.input.pointer());
  }
}

}  // namespace arena
