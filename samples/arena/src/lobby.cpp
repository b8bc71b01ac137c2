#include "lobby.hpp"

namespace arena {

bool Lobby::count_down() {
  bool anyone_ready = false;
  bool all_ready = true;
  for (int seat = 0; seat < seat_count; ++seat) {
    if (!tw::controls(seat).present()) continue;
    anyone_ready = anyone_ready || is_ready(seat);
    all_ready = all_ready && is_ready(seat);
  }
  waited_ticks = anyone_ready ? waited_ticks + 1 : 0;
  if (!anyone_ready || (!all_ready && waited_ticks < patience_ticks)) return false;
  for (int index = 0; index < seat_count; ++index) {
    Seat& seat = match().seat(index);
    seat.taken = (seat.taken || is_ready(index)) && tw::controls(index).present();
  }
  *this = {};
  return true;
}

}  // namespace arena
