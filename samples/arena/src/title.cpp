#include "hero.hpp"
#include "match.hpp"

namespace arena {

/// A first press joins, and a second starts the battle. Enter does both.
struct Title : tw::Process<Title> {
  struct Gathering : State {
    void trans(Title& /*self*/) {
      for (int seat = 0; seat < seat_count; ++seat) {
        const bool again = match().seat(seat).taken && pressed_to_go_on(seat);
        if (again || tw::controls(seat).pressed("confirm")) tw::change_scene("scenes/battle");
      }
      seat_players();
    }
  };

  void init() {
    match().screen = Screen::title;
    match().seats = {};
    match().hour = 0;
    go_later<Gathering>();
  }
};

}  // namespace arena
