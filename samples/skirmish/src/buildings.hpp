#pragma once

#include "keys.hpp"

namespace skirmish {

/// Whether it is unfinished or damaged. False if it is dead.
[[nodiscard]] bool needs_work(tw::Entity building);
/// So many ticks of one worker's labour.
void work_on(tw::Entity building, int ticks);

/// The closest mine within a short walk, or the empty handle.
[[nodiscard]] tw::Entity mine_near(tw::Vec2 point);
/// Returns how much there was to take. A mine that runs out is gone.
[[nodiscard]] int take_gold(tw::Entity mine, int wanted);

}  // namespace skirmish
