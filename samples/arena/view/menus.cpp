#include "menus.hpp"

#include <tickwork/state/controls.hpp>
#include <tickwork/state/json_form.hpp>

#include "lobby.hpp"
#include "pause_menu.hpp"
#include "theme.hpp"

namespace arena {
namespace {

tw::Json list_controls(bool online) {
  using tw::Json;
  Json rows = Json::array({
      Json::array({"DEFAULTS", "MOVE", "AIM AND FIRE", "AUTO-AIM", "DASH", "REWIND"}),
      Json::array({"MOUSE", "WASD", "LEFT CLICK", "SPACE", "RIGHT CLICK", "HOLD R"}),
      Json::array({"KEYS", "WASD", "ARROWS", "SPACE", "SHIFT", "HOLD R"}),
      Json::array({"PAD", "LEFT STICK", "RIGHT STICK", "A OR RT", "B OR RB", "HOLD LB"}),
      Json::array({"P2 KEYS", "IJKL", "-", "O", "U", "HOLD R"}),
  });
  if (!online) return rows;
  // A network match has no second player at this machine, and no rewinding.
  rows.erase_at(rows.size() - 1);
  for (Json& row : rows.items()) row.erase_at(row.size() - 1);
  return rows;
}

tw::Json describe_pause(const PauseMenu* menu) {
  if (menu == nullptr) return {};
  const tw::Rect first = PauseMenu::area_of(0);
  return tw::Json::object({{"items", tw::Json::array({"RESUME", "SAVE", "LOAD", "CONTROLS",
                                                      "RESTART", "QUIT TO TITLE"})},
                           {"selected", static_cast<int>(menu->selected)},
                           {"margin", tw::Json::array({first.x, first.y, 0, 0})}});
}

/// Who is ready, if there are several players.
tw::Json describe_lobby(const tw::ViewFrame& frame, const Match& match) {
  const auto* waiting = frame.world.find_part<Lobby>();
  if (waiting == nullptr || match.screen == Screen::battle || match.screen == Screen::paused) {
    return {};
  }
  tw::Json players = tw::Json::array();
  for (int seat = 0; seat < seat_count; ++seat) {
    if (!tw::controls(seat).present()) continue;
    const tw::Color color = colors::seats.at(static_cast<std::size_t>(seat));
    const bool ready = waiting->is_ready(seat);
    players.push_back(tw::Json::object(
        {{"number", seat + 1},
         {"you", frame.time.networked && seat == frame.local_players.front()},
         {"ready", ready},
         {"color", tw::to_json(ready ? color : tw::lerp(color, colors::dim, 0.6F))}}));
  }
  const int seconds =
      (Lobby::patience_ticks - waiting->waited_ticks) / frame.world.ticks_per_second();
  return tw::Json::object(
      {{"players", players.size() > 1 ? players : tw::Json()},
       {"seconds", waiting->waited_ticks > 0 ? seconds + 1 : 0},
       {"margin", tw::Json::array({0, match.screen == Screen::title ? 178 : 276, 0, 0})}});
}

}  // namespace

void Menus::update(tw::ViewFrame& frame, const Match& match) {
  const bool online = frame.time.networked;
  ui_.set("match", tw::to_json(match));
  ui_.set("seated",
          online ? match.seat(frame.local_players.front()).taken : match.player_count() > 0);
  ui_.set("controls", list_controls(online));
  ui_.set("pause", describe_pause(frame.world.find_part<PauseMenu>()));
  ui_.set("lobby", describe_lobby(frame, match));
  ui_.set("battle_seconds", match.battle_ticks / frame.world.ticks_per_second());
  ui_.set("prompt_color", tw::to_json(tw::lerp(colors::gold, colors::paper, pulse(frame.time))));
  ui_.set("time_color", tw::to_json(tw::lerp(colors::time, tw::Color{}, pulse(frame.time))));
  ui_.update(frame);
}

void Menus::draw(const Stage& stage) {
  const auto panel = [](tw::Canvas& screen, tw::Rect area, const tw::Json& /*value*/) {
    draw_panel(screen, area);
  };
  const auto logo = [&](tw::Canvas& /*screen*/, tw::Rect area, const tw::Json& /*value*/) {
    draw_logo(stage, area);
  };
  ui_.draw(stage.screen, {{"panel", panel}, {"logo", logo}});
}

}  // namespace arena
