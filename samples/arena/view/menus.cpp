#include <array>
#include <string_view>

#include "lobby.hpp"
#include "pause_menu.hpp"
#include "stage.hpp"
#include "theme.hpp"

namespace arena {
namespace {

void draw_result(tw::Canvas& screen, float y, std::string_view label, tw::TextPieces value) {
  screen.text(label, {250, y}, lettering(colors::dim, tw::Align::left));
  screen.text(value, {390, y}, lettering(colors::paper, tw::Align::right));
}

void draw_results(const Stage& stage, float top) {
  const Match& match = stage.match;
  const int seconds = match.battle_ticks / stage.frame.world.ticks_per_second();
  draw_result(stage.screen, top, "SCORE", {match.score.points});
  draw_result(stage.screen, top + 12, "BEST", {match.best_points});
  draw_result(stage.screen, top + 24, "SCRAPPED", {match.score.kills});
  draw_result(stage.screen, top + 36, "TIME",
              {seconds / 60, seconds % 60 < 10 ? ":0" : ":", seconds % 60});
}

}  // namespace

void draw_pause_menu(const Stage& stage) {
  constexpr std::array<std::string_view, menu_item_count> labels{
      "RESUME", "SAVE", "LOAD", "CONTROLS", "RESTART", "QUIT TO TITLE"};
  const auto* menu = stage.frame.world.find_part<PauseMenu>();
  if (menu == nullptr) return;
  tw::Canvas& screen = stage.screen;
  draw_veil(screen, colors::ink.with_alpha(0.6F));
  draw_panel(screen, {236, 100, 168, 160});
  screen.text("PAUSED", {320, 114}, lettering(colors::gold, tw::Align::center, 2));
  for (int index = 0; index < menu_item_count; ++index) {
    const tw::Rect area = PauseMenu::area_of(index);
    const bool selected = index == static_cast<int>(menu->selected);
    if (selected) {
      screen.rect(area.grown(-1), {.color = colors::slate});
      draw_frame(screen, "art/items", "pointer",
                 {area.x + 9 + (2 * stage.pulse(0.6F)), area.y + 9});
    }
    screen.text(labels.at(static_cast<std::size_t>(index)), {320, area.y + 5},
                lettering(selected ? colors::paper : colors::dim));
  }
}

void draw_ending(const Stage& stage) {
  tw::Canvas& screen = stage.screen;
  const bool won = stage.match.screen == Screen::victory;
  draw_veil(screen, won ? colors::ink.with_alpha(0.4F) : tw::Color::rgba(0x330e2e90));
  draw_panel(screen, {180, 92, 280, 176});
  screen.text(won ? "VICTORY" : "GAME OVER", {320, 106},
              lettering(won ? colors::gold : colors::danger, tw::Align::center, 3));
  if (won) {
    screen.text("THE CLOCK HAS STOPPED", {320, 146}, lettering(colors::paper));
    screen.text("TOMORROW IS YOURS", {320, 158}, lettering(colors::paper));
  } else if (stage.frame.time.networked) {
    screen.text("THE CLOCK TICKS ON", {320, 152}, lettering(colors::paper));
  } else {
    const tw::Color color = tw::lerp(colors::time, tw::Color{}, stage.pulse());
    const tw::Rect words = screen.text({"HOLD ", stage.prompt("rewind")}, {334, 140},
                                       lettering(color, tw::Align::center, 2));
    draw_frame(screen, "art/items", "rewind", {words.x - 16 - (3 * stage.pulse()), 147});
    screen.text("TO TURN BACK TIME AND FIGHT ON", {320, 161}, lettering(colors::time));
  }
  draw_results(stage, 186);
  draw_lobby(stage, 278);
  const auto* waiting = stage.frame.world.find_part<Lobby>();
  const bool counting = waiting != nullptr && waiting->waited_ticks > 0;
  if (!won && !stage.match.awaits_players && !counting) return;
  screen.text({"PRESS ", stage.prompt("fire"), won ? " TO PLAY AGAIN" : " TO START OVER"},
              {320, 248}, lettering(colors::gold));
}

}  // namespace arena
