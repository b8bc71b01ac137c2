#include "hud.hpp"

#include <string>

namespace platformer {
namespace {

constexpr tw::Color ink = tw::Color::rgb(0x2b2350);
constexpr tw::Color gold = tw::Color::rgb(0xffd23e);
constexpr tw::Color amber = tw::Color::rgb(0xf59a1f);
constexpr tw::Color red = tw::Color::rgb(0xff4d5e);

std::string clock_text(int ticks, int ticks_per_second) {
  const int seconds = ticks / ticks_per_second;
  return tw::concat({seconds / 60, seconds % 60 < 10 ? ":0" : ":", seconds % 60});
}

class Hud {
public:
  Hud(const tw::ViewFrame& frame, const Game& game, tw::Canvas& screen)
      : frame_(frame), game_(game), screen_(screen), size_(frame.view_size()) {}

  void draw() {
    if (game_.screen == Screen::title) {
      prompt("Press space to play");
      controls();
    } else if (game_.screen == Screen::won) {
      results();
    } else {
      status();
    }
    if (game_.screen == Screen::paused) {
      screen_.rect({0, 0, size_.x, size_.y}, {.color = ink.with_alpha(0.45F)});
      words("Paused", size_ / 2, 72);
      controls();
    }
    if (frame_.time.rewinding) rewind_gauge();
  }

private:
  void words(std::string_view text, tw::Vec2 place, float size, tw::Color color = {},
             tw::Align align = tw::Align::center) {
    tw::TextStyle style{.size = size,
                        .color = ink.with_alpha(0.7F * color.a),
                        .align = align,
                        .vertical = tw::VerticalAlign::middle,
                        .font = "art/round"};
    screen_.text(text, place + tw::Vec2{0, size * 0.09F}, style);
    style.color = color;
    screen_.text(text, place, style);
  }

  void icon(tw::Name name, tw::Vec2 place, float size, tw::Color tint = {}) {
    const float scale = size / screen_.frame_size(name).x;
    screen_.sprite(name, place + tw::Vec2{0, 3},
                   {.tint = ink.with_alpha(0.5F), .scale = {scale, scale}});
    screen_.sprite(name, place, {.tint = tint, .scale = {scale, scale}});
  }

  void coin(tw::Vec2 place, float radius) {
    screen_.circle(place + tw::Vec2{0, 3}, radius, {.color = ink.with_alpha(0.5F)});
    screen_.circle(place, radius, {.color = gold});
    screen_.circle(place, radius * 0.74F, {.color = amber});
    const float scale = radius * 1.3F / screen_.frame_size("art/star_icon").x;
    screen_.sprite("art/star_icon", place, {.tint = gold, .scale = {scale, scale}});
  }

  [[nodiscard]] float ticks_since(std::int64_t tick) const {
    return static_cast<float>(frame_.time.ticks - static_cast<double>(tick));
  }
  [[nodiscard]] std::string coins_text() const {
    return tw::concat({game_.coins(), " / ", game_.coins_in_level});
  }
  [[nodiscard]] std::string time_text() const {
    return clock_text(game_.play_ticks, frame_.world.ticks_per_second());
  }

  void status() {
    float hop = 0;
    tw::Vec2 row{50, 104};
    const bool alone = tw::query(tags::hero).count() == 1;
    for (std::size_t index = 0; index < game_.seats.size(); ++index) {
      const Seat& seat = game_.seats[index];
      if (!seat.hero) continue;
      hop = tw::max(hop, 1 - tw::smoothstep(0, 12, ticks_since(seat.last_coin_tick)));
      for (int heart = 0; heart < full_hearts; ++heart) {
        const tw::Color full = alone ? red : seat_colors[index];
        icon("art/heart_icon", row + tw::Vec2{44 * static_cast<float>(heart), 0}, 42,
             heart < seat.hearts ? full : tw::Color{1, 1, 1, 0.35F});
      }
      row.y += 46;
    }
    coin({50, 50}, 21 + (5 * hop));
    words(coins_text(), {84, 52 - (5 * hop)}, 32, {}, tw::Align::left);
    words(time_text(), {size_.x - 36, 52}, 32, {}, tw::Align::right);
  }

  void results() {
    const float shown = tw::smoothstep(0, 30, ticks_since(game_.screen_tick));
    screen_.gradient({0, 0, size_.x, 260}, ink.with_alpha(0),
                     {.color = ink.with_alpha(0.45F * shown)});
    words("You found the star!", {size_.x / 2, (140 * shown) - 60}, 56, gold);
    words(tw::concat({coins_text(), " coins in ", time_text()}), {size_.x / 2, 146}, 28,
          {1, 1, 1, shown});
    if (ticks_since(game_.screen_tick) > 125) prompt("Press space to play again");
  }

  void prompt(std::string_view text) {
    screen_.gradient({0, size_.y - 200, size_.x, 200}, ink.with_alpha(0.55F),
                     {.color = ink.with_alpha(0)});
    words(text, {size_.x / 2, size_.y - 96 + (3 * tw::sin(ticks_since(0) * 0.08F))}, 32);
  }

  void controls() {
    words("WASD: run     Space: jump, twice to flip     Arrows or drag: look     R: rewind",
          {size_.x / 2, size_.y - 40}, 17);
  }

  void rewind_gauge() {
    const tw::Rect gauge{(size_.x / 2) - 150, size_.y - 56, 300, 8};
    words("Rewinding", {size_.x / 2, gauge.y - 30}, 28);
    screen_.rect(gauge, {.color = ink.with_alpha(0.6F)});
    screen_.rect({gauge.x, gauge.y, gauge.width * frame_.time.rewind_fraction_left, gauge.height});
  }

  const tw::ViewFrame& frame_;
  const Game& game_;
  tw::Canvas& screen_;
  tw::Vec2 size_;
};

}  // namespace

void draw_hud(const tw::ViewFrame& frame, const Game& game, tw::Canvas& screen) {
  Hud(frame, game, screen).draw();
}

}  // namespace platformer
