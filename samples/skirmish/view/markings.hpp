#pragma once

#include "panels.hpp"
#include "theme.hpp"

namespace skirmish {

/// What is drawn on the pieces themselves: rings, health bars, flames and rally flags.
void draw_markings(const tw::ViewFrame& frame, const Hud& hud, const Panels& panels,
                   tw::Canvas& world);

}  // namespace skirmish
