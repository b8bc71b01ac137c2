#pragma once

#include <tickwork/game_ui/game_ui.hpp>

#include "game.hpp"

namespace platformer {

/// All that is drawn over the scene. ui/hud.ui.json lays it out.
class Hud {
public:
  void update(tw::ViewFrame& frame, const Game& game);
  void draw(tw::Canvas& screen);

private:
  tw::GameUi ui_{"ui/hud"};
};

}  // namespace platformer
