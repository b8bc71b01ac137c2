#pragma once

#include <tickwork/game_ui/game_ui.hpp>

#include "stage.hpp"

namespace arena {

/// What is shown over a battle. ui/hud.ui.json lays it out.
class Hud {
public:
  /// `now` is the match's clock, between ticks.
  void update(tw::ViewFrame& frame, const Match& match, float now);
  void draw(const Stage& stage);

private:
  tw::GameUi ui_{"ui/hud"};
};

}  // namespace arena
