#pragma once

#include <tickwork/game_ui/game_ui.hpp>

#include "stage.hpp"

namespace arena {

/// The title, the pause menu and the ending. ui/menus.ui.json lays them out. Gameplay works them,
/// so that a replay goes through them too, and these only show its state.
class Menus {
public:
  void update(tw::ViewFrame& frame, const Match& match);
  void draw(const Stage& stage);

private:
  tw::GameUi ui_{"ui/menus"};
};

}  // namespace arena
