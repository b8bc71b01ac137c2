#pragma once

#include "hud.hpp"
#include "theme.hpp"

namespace skirmish {

/// Gold, supply, the clock and the size of each army.
void draw_top_bar(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen);
/// What is selected, and what it is training.
void draw_selection_panel(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen);

/// One line over the panels: why an order was refused, or else the latest news.
class Herald {
public:
  void update(const tw::ViewFrame& frame, const Hud& hud);
  void draw(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen) const;

private:
  tw::Name refusal_;
  double refusal_ends_seconds_ = 0;
};

}  // namespace skirmish
