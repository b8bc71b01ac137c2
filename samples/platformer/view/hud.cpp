#include "hud.hpp"

#include <tickwork/state/json_form.hpp>

namespace platformer {
namespace {

constexpr tw::Color ink = tw::Color::rgb(0x2b2350);
constexpr tw::Color gold = tw::Color::rgb(0xffd23e);
constexpr tw::Color amber = tw::Color::rgb(0xf59a1f);
constexpr tw::Color red = tw::Color::rgb(0xff4d5e);

tw::Json list_heroes(const Game& game) {
  const bool alone = tw::query(tags::hero).count() == 1;
  tw::Json heroes = tw::Json::array();
  for (std::size_t index = 0; index < game.seats.size(); ++index) {
    const Seat& seat = game.seats[index];
    if (!seat.hero) continue;
    tw::Json hearts = tw::Json::array();
    for (int heart = 0; heart < full_hearts; ++heart) hearts.push_back(heart < seat.hearts);
    heroes.push_back(tw::Json::object(
        {{"hearts", hearts}, {"color", tw::to_json(alone ? red : seat_colors[index])}}));
  }
  return heroes;
}

void paint_coin(tw::Canvas& screen, tw::Rect area, const tw::Json& hop) {
  const tw::Vec2 place = area.center();
  const float radius = 21 + (5 * hop.as_float());
  screen.circle(place + tw::Vec2{0, 3}, radius, {.color = ink.with_alpha(0.5F)});
  screen.circle(place, radius, {.color = gold});
  screen.circle(place, radius * 0.74F, {.color = amber});
  const float scale = radius * 1.3F / screen.frame_size("art/star_icon").x;
  screen.sprite("art/star_icon", place, {.tint = gold, .scale = {scale, scale}});
}

void shade_from_top(tw::Canvas& screen, tw::Rect area, const tw::Json& shown) {
  screen.gradient(area, ink.with_alpha(0), {.color = ink.with_alpha(0.45F * shown.as_float())});
}

void shade_from_bottom(tw::Canvas& screen, tw::Rect area, const tw::Json& /*value*/) {
  screen.gradient(area, ink.with_alpha(0.55F), {.color = ink.with_alpha(0)});
}

}  // namespace

void Hud::update(tw::ViewFrame& frame, const Game& game) {
  const auto ticks_since = [&](std::int64_t tick) {
    return static_cast<float>(frame.time.ticks - static_cast<double>(tick));
  };
  float hop = 0;
  for (const Seat& seat : game.seats) {
    hop = tw::max(hop, 1 - tw::smoothstep(0, 12, ticks_since(seat.last_coin_tick)));
  }
  ui_.set("screen", tw::to_json(game.screen));
  ui_.set("heroes", list_heroes(game));
  ui_.set("coins", game.coins());
  ui_.set("coins_in_level", game.coins_in_level);
  ui_.set("seconds", game.play_ticks / frame.world.ticks_per_second());
  ui_.set("hop", hop);
  ui_.set("shown", tw::smoothstep(0, 30, ticks_since(game.screen_tick)));
  ui_.set("can_play_again", game.screen == Screen::won && ticks_since(game.screen_tick) > 125);
  ui_.set("prompt_padding", tw::Json::array({0, 84 + (3 * tw::sin(ticks_since(0) * 0.08F)), 0, 0}));
  ui_.update(frame);
}

void Hud::draw(tw::Canvas& screen) {
  ui_.draw(screen, {{"coin", paint_coin},
                    {"shade_from_top", shade_from_top},
                    {"shade_from_bottom", shade_from_bottom}});
}

}  // namespace platformer
