#include <tickwork/effects/sound.hpp>

#include "hero.hpp"
#include "lobby.hpp"

namespace arena {

/// A first press joins, and a second says that the player is ready. Enter does both.
struct Title : tw::Process<Title> {
  struct Gathering : State {
    void trans(Title& /*self*/) {
      for (int seat = 0; seat < seat_count; ++seat) {
        const bool again = match().seat(seat).taken && pressed_to_go_on(seat);
        if (again || tw::controls(seat).pressed("confirm")) lobby().make_ready(seat);
      }
      seat_players();
      if (lobby().count_down()) tw::change_scene("scenes/battle");
    }
  };

  void init() {
    match().screen = Screen::title;
    match().seats = {};
    match().hour = 0;
    lobby() = {};
    tw::play_music("sounds/title", {.volume = 0.7F});
    go_later<Gathering>();
  }
};

}  // namespace arena
