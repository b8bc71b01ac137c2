#include <tickwork/effects/sound.hpp>

#include "hero.hpp"

namespace platformer {
namespace {

bool anyone_pressed(tw::Name button) {
  for (int seat = 0; seat < seat_count; ++seat) {
    if (tw::controls(seat).pressed(button)) return true;
  }
  return false;
}

}  // namespace

/// Seats the players as they come and go, and moves between the title, play, a pause and the end.
/// It is not `pausable`, and all else in the level is.
struct Referee : tw::Process<Referee> {
  struct Title : State {
    void trans(Referee& self) {
      if (!anyone_pressed("jump")) return;
      tw::play_sound("sounds/checkpoint");
      game().show(Screen::playing);
      tw::find_by_id("title").kill();
      self.go_later<Playing>();
    }
  };

  struct Playing : State {
    void trans(Referee& self) {
      if (game().screen == Screen::won) return self.go_later<Won>();
      ++game().play_ticks;
      if (anyone_pressed("pause")) self.go_later<Paused>();
    }
  };

  struct Paused : State {
    void enter(Referee& /*self*/) {
      game().screen = Screen::paused;
      tw::block(tw::mask::pausable);
      tw::set_bus("music", {.muffle = 0.7F});
    }
    void trans(Referee& self) {
      if (anyone_pressed("pause")) self.go_later<Playing>();
    }
    void exit(Referee& /*self*/) {
      game().screen = Screen::playing;
      tw::unblock(tw::mask::pausable);
      tw::set_bus("music", {});
    }
  };

  struct Won : State {
    tw::Task code(Referee& /*self*/) {
      TW_RESUMABLE {
        TW_WAIT("fanfare", tw::seconds(2));
        TW_WAIT("again", tw::until([] { return anyone_pressed("jump"); }));
        tw::change_scene(tw::current_scene());
      }
    }
  };

  void init() {
    game() = {.checkpoint = entity().position_3d(),
              .coins_in_level = static_cast<int>(tw::query(tags::coin).count())};
    tw::play_music("sounds/theme", {.volume = 0.7F});
    go_later<Title>();
  }

  void late_update() {
    for (int index = 0; index < seat_count; ++index) {
      const Seat& seat = game().seat(index);
      if (tw::controls(index).present() == seat.hero.alive()) continue;
      if (seat.hero) {
        seat.camera.kill();
        seat.hero.kill();
      } else {
        seat_player(index);
      }
    }
  }
};
TW_REGISTER(Referee)

}  // namespace platformer
