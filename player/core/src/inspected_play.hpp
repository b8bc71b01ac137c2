#pragma once

#include "host.hpp"

namespace tw {

/// Plays as a debugger says, until it goes or the window is closed. `input` steps past the end of
/// live play. Only a development player has it.
[[nodiscard]] Result<> play_inspected(const Host& host, const Game& game, Play play,
                                      InputSource& input, bool windowed);

}  // namespace tw
