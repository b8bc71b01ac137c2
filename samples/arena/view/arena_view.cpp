#include <optional>

#include "hero.hpp"
#include "hud.hpp"
#include "menus.hpp"
#include "pause_menu.hpp"

namespace arena {
namespace {

/// The match's clock at the moment that the frame shows.
float clock_between_ticks(const tw::ViewFrame& frame, const Match& match) {
  const double fraction = frame.time.ticks - static_cast<double>(frame.world.tick());
  return static_cast<float>(match.clock_ticks + (match.frozen() ? 0 : fraction));
}

std::optional<tw::PlayerRequest> request_for(std::optional<MenuItem> item) {
  if (item == MenuItem::save) return tw::PlayerRequest::quick_save;
  if (item == MenuItem::load) return tw::PlayerRequest::quick_load;
  if (item == MenuItem::controls) return tw::PlayerRequest::show_controls;
  return std::nullopt;
}

class ArenaView : public tw::GameView {
public:
  void on_tick(const tw::World& world) override {
    const auto* menu = world.find_part<PauseMenu>();
    const bool chosen_here = !own_seat_ || pressed_to_go_on(*own_seat_);
    if (menu != nullptr && !request_ && chosen_here) request_ = request_for(menu->chosen);
  }

  void update(tw::ViewFrame& frame) override {
    if (request_ && !frame.time.replaying) frame.request(*request_);
    request_.reset();
    if (frame.time.networked) own_seat_ = frame.local_players.front();

    const auto* match = frame.world.find_part<Match>();
    if (match == nullptr) return;
    hud_.update(frame, *match, clock_between_ticks(frame, *match));
    menus_.update(frame, *match);
    // Or a rewind would have to go back through all the time spent reading a menu.
    frame.idle = match->awaits_players;
    if (match->frozen()) return;
    frame.show_cursor = match->screen != Screen::battle;  // The HUD draws a crosshair.
    frame.camera.position += camera_shake(frame.world, clock_between_ticks(frame, *match));
  }

  void draw(const tw::ViewFrame& frame, tw::Canvas& world, tw::Canvas& screen) override {
    const auto* match = frame.world.find_part<Match>();
    if (match == nullptr) return;
    const Stage stage{frame, *match, world, screen, clock_between_ticks(frame, *match)};
    draw_room(stage);
    draw_enemies(stage);
    draw_heroes(stage);
    draw_effects(stage);
    if (match->screen == Screen::title && !frame.time.rewinding) draw_empty_seats(stage);
    hud_.draw(stage);
    menus_.draw(stage);
  }

private:
  Hud hud_;
  Menus menus_;
  std::optional<tw::PlayerRequest> request_;
  std::optional<int> own_seat_;  ///< In a network match.
};

}  // namespace

TW_GAME_VIEW(ArenaView)

}  // namespace arena
