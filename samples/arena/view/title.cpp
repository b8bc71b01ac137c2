#include <array>
#include <string_view>

#include "room.hpp"
#include "stage.hpp"
#include "theme.hpp"

namespace arena {
namespace {

void draw_logo(const Stage& stage) {
  tw::Canvas& screen = stage.screen;
  screen.gradient({0, 0, 640, 220}, colors::ink.with_alpha(0),
                  {.color = colors::ink.with_alpha(0.9F)});
  draw_clip(screen, "art/logo", "small_wheel", stage.now, {240, 58});
  draw_clip(screen, "art/logo", "small_wheel", stage.now, {400, 92});
  draw_clip(screen, "art/logo", "big_wheel", stage.now, {320, 74});
  screen.glow({320, 76}, 150, {.color = colors::fire.with_alpha(0.2F), .additive = true});
  draw_frame(screen, "art/logo", "word", {320, 76 + tw::round(2 * tw::sin(stage.now * 0.04F))});
  const bool online = stage.frame.time.networked;
  screen.text({"SURVIVE UNTIL MIDNIGHT. IF YOU FALL, ",
               online ? "A FRIEND CAN RAISE YOU." : "TURN BACK TIME."},
              {320, 136}, lettering(colors::paper));
}

void draw_empty_seat(const Stage& stage, int seat) {
  const tw::Vec2 at = start_position(seat);
  draw_shadow(stage.world, at, 9);
  draw_clip(stage.world, hero_sheet(seat), "idle", stage.now, at,
            {.layer = layers::floor, .tint = tw::Color::rgba(0x8585adb0)});
  stage.screen.text({"P", seat + 1}, at + tw::Vec2{0, 6},
                    lettering(colors::seats.at(static_cast<std::size_t>(seat))));
}

void draw_controls(tw::Canvas& screen, bool online) {
  using Row = std::array<std::string_view, 6>;
  constexpr std::array<Row, 5> rows{{
      {"DEFAULTS", "MOVE", "AIM AND FIRE", "AUTO-AIM", "DASH", "REWIND"},
      {"MOUSE", "WASD", "LEFT CLICK", "SPACE", "RIGHT CLICK", "HOLD R"},
      {"KEYS", "WASD", "ARROWS", "SPACE", "SHIFT", "HOLD R"},
      {"PAD", "LEFT STICK", "RIGHT STICK", "A OR RT", "B OR RB", "HOLD LB"},
      {"P2 KEYS", "IJKL", "-", "O", "U", "HOLD R"},
  }};
  draw_panel(screen, {48, 272, 544, 70});
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      if (online && (column == 5 || row == 4)) continue;
      tw::Color color = column == 5 ? colors::time : colors::paper;
      if (column == 0) color = colors::dim;
      if (row == 0) color = colors::gold;
      screen.text(rows[row][column],
                  {96 + (static_cast<float>(column) * 90), 279 + (static_cast<float>(row) * 12)},
                  lettering(color));
    }
  }
}

}  // namespace

void draw_title(const Stage& stage) {
  draw_logo(stage);
  for (int seat = 0; seat < seat_count; ++seat) {
    if (!stage.match.seat(seat).taken) draw_empty_seat(stage, seat);
  }
  const bool online = stage.frame.time.networked;
  const bool anyone = online ? stage.match.seat(stage.frame.local_players.front()).taken
                             : stage.match.player_count() > 0;
  stage.screen.text(
      {"PRESS ", stage.prompt("fire"), anyone ? " TO START" : " TO JOIN"}, {320, 160},
      lettering(tw::lerp(colors::gold, colors::paper, stage.pulse()), tw::Align::center, 2));
  draw_lobby(stage, 180);
  stage.screen.text("FRIENDS CAN PRESS FIRE TO JOIN AT ANY TIME", {320, 254},
                    lettering(colors::dim));
  draw_controls(stage.screen, online);
  if (stage.match.best_points > 0) {
    stage.screen.text({"BEST ", stage.match.best_points}, {632, 7},
                      lettering(colors::gold, tw::Align::right));
  }
}

}  // namespace arena
