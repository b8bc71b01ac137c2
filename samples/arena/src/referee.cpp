#include "referee.hpp"

#include <tickwork/effects/sound.hpp>

#include "effects.hpp"
#include "hero.hpp"
#include "keys.hpp"
#include "lobby.hpp"
#include "pause_menu.hpp"

namespace arena {
namespace {

/// All in a battle but the referee have the `pausable` mask, so this is all that a pause takes.
void show_screen(Screen screen) {
  match().screen = screen;
  match().awaits_players = screen == Screen::paused;
  tw::set_bus("music", {.muffle = screen == Screen::paused ? 0.8F : 0});
  if (match().frozen()) {
    tw::block(tw::mask::pausable);
  } else {
    tw::unblock(tw::mask::pausable);
  }
}

void leave_for(tw::Name scene) {
  match().awaits_players = false;
  tw::unblock(tw::mask::pausable);
  tw::set_bus("music", {});
  tw::shared<Effects>() = {};
  tw::change_scene(scene);
}

bool anyone(bool (*did)(int seat)) {
  for (int seat = 0; seat < seat_count; ++seat) {
    if (match().seat(seat).taken && did(seat)) return true;
  }
  return false;
}

bool pressed_pause(int seat) { return tw::controls(seat).pressed("pause"); }
bool all_down() { return tw::query(tags::standing).count() == 0; }

bool agree_on_rematch() {
  for (int seat = 0; seat < seat_count; ++seat) {
    if (pressed_to_go_on(seat)) lobby().make_ready(seat);
  }
  return lobby().count_down();
}

}  // namespace

/// Runs a battle from outside: joining, pausing, losing and winning.
struct Referee : tw::Process<Referee> {
  struct Playing : State {
    void enter(Referee& /*self*/) { show_screen(Screen::battle); }
    void trans(Referee& self) {
      seat_players();
      if (anyone(pressed_pause)) self.go_later<Paused>();
    }
    tw::Task code(Referee& self) {
      TW_RESUMABLE {
        do {
          TW_WAIT("fight", tw::until(all_down));
          TW_WAIT("last_fall", tw::ticks(30));
        } while (!all_down());
        co_await self.go<Over>(Screen::defeat);
      }
    }
  };

  struct Paused : State {
    void enter(Referee& /*self*/) {
      show_screen(Screen::paused);
      tw::shared<PauseMenu>() = {};
    }
    void trans(Referee& self) {
      auto& menu = tw::shared<PauseMenu>();
      menu.read_controls();
      if (menu.chosen == MenuItem::resume) self.go_later<Playing>();
      if (menu.chosen == MenuItem::restart) leave_for(tw::current_scene());
      if (menu.chosen == MenuItem::title) leave_for("scenes/title");
    }
  };

  struct Over : State {
    void enter(Referee& /*self*/, Screen outcome) {
      show_screen(outcome);
      tw::stop_music();
      // A rollback may yet save the day.
      tw::play_sound(
          outcome == Screen::victory ? tw::Name("sounds/victory") : tw::Name("sounds/defeat"),
          {.when_confirmed = true});
    }
    tw::Task code(Referee& /*self*/) {
      TW_RESUMABLE {
        // Or a player who is still hammering the fire button would never see the screen.
        TW_WAIT("let_go", tw::ticks(45));
        while (!anyone(pressed_pause) && !agree_on_rematch()) {
          match().awaits_players = match().frozen() && lobby().waited_ticks == 0;
          TW_WAIT("choice", tw::ticks(1));
        }
        leave_for(anyone(pressed_pause) ? "scenes/title" : tw::current_scene());
      }
    }
  };

  void init() {
    Match& state = match();
    state.score = {};
    state.battle_ticks = 0;
    state.hour = 0;
    // Nobody has joined if the game was started in this scene.
    if (state.player_count() == 0) state.seat(0).taken = true;
    tw::play_music("sounds/battle", {.volume = 0.55F});
    go_later<Playing>();
  }

  bool on_event(const Won& /*won*/) {
    go_later<Over>(Screen::victory);
    return true;
  }
};

}  // namespace arena
