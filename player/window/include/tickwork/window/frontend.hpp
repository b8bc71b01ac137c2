#pragma once

#include <tickwork/player/player.hpp>

namespace tw {

/// The half of the player that opens a window and takes screenshots, for `run_player`.
[[nodiscard]] const Frontend& window_frontend();

}  // namespace tw
