#pragma once

#include "game.hpp"

namespace platformer {

/// Puts a hero and its camera in the seat, at the last checkpoint.
void seat_player(int seat);

}  // namespace platformer
