#pragma once

#include <tickwork/platform/window.hpp>
#include <tickwork/player/player.hpp>
#include <tickwork/render/renderer.hpp>

// What a window shows of a network match while there is no game to draw.

namespace tw::window {

/// Connecting, and waiting for players. False if the match ended or the window was closed first.
[[nodiscard]] bool show_lobby(const MatchPlay& play, Window& window, Renderer& renderer);

/// Says why the match ended, until a key is pressed, unless nobody is playing it by hand.
void show_ending(const MatchPlay& play, Window& window, Renderer& renderer);

}  // namespace tw::window
