#include <tickwork/state/controls.hpp>

#include "lobby.hpp"
#include "stage.hpp"
#include "theme.hpp"

namespace arena {

void draw_lobby(const Stage& stage, float y) {
  const auto* waiting = stage.frame.world.find_part<Lobby>();
  int count = 0;
  for (int seat = 0; seat < seat_count; ++seat) count += tw::controls(seat).present() ? 1 : 0;
  if (waiting == nullptr || count < 2) return;
  constexpr float pitch = 140;
  float x = 320 - (pitch * static_cast<float>(count - 1) / 2);
  for (int seat = 0; seat < seat_count; ++seat) {
    if (!tw::controls(seat).present()) continue;
    const bool you = stage.frame.time.networked && seat == stage.frame.local_players.front();
    const tw::Color color = colors::seats.at(static_cast<std::size_t>(seat));
    const bool ready = waiting->is_ready(seat);
    stage.screen.text({"P", seat + 1, you ? ", YOU:" : ":", ready ? " READY" : " NOT READY"},
                      {x, y}, lettering(ready ? color : tw::lerp(color, colors::dim, 0.6F)));
    x += pitch;
  }
  if (waiting->waited_ticks == 0) return;
  const int seconds =
      (Lobby::patience_ticks - waiting->waited_ticks) / stage.frame.world.ticks_per_second();
  stage.screen.text({"STARTING IN ", seconds + 1}, {320, y + 12}, lettering(colors::gold));
}

}  // namespace arena
