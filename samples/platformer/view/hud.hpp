#pragma once

#include <tickwork/game_view/game_view.hpp>

#include "game.hpp"

namespace platformer {

/// All that is drawn over the scene.
void draw_hud(const tw::ViewFrame& frame, const Game& game, tw::Canvas& screen);

}  // namespace platformer
