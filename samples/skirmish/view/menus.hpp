#pragma once

#include "hud.hpp"
#include "theme.hpp"

// The title, the pause menu and the result. One of them shows unless the match is being played.

namespace skirmish {

void update_menu(tw::ViewFrame& frame, const Hud& hud);
void draw_menu(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen);

}  // namespace skirmish
