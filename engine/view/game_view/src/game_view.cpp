#include <algorithm>

#include <tickwork/core/fault.hpp>
#include <tickwork/game_view/game_view.hpp>

namespace tw {
namespace {

std::vector<GameViewFactory>& view_factories() {
  static std::vector<GameViewFactory> factories;
  return factories;
}

}  // namespace

void ViewFrame::submit(std::span<const std::byte> command, int player) {
  TW_ASSERT(std::ranges::find(local_players, player) != local_players.end(), "player ", player,
            " is not at this machine");
  commands.push_back(
      {.player = static_cast<std::uint8_t>(player), .bytes = {command.begin(), command.end()}});
}

bool register_game_view(GameViewFactory factory) noexcept {
  view_factories().push_back(factory);
  return true;
}

std::vector<std::unique_ptr<GameView>> make_game_views() {
  std::vector<std::unique_ptr<GameView>> views;
  for (const GameViewFactory factory : view_factories()) views.push_back(factory());
  return views;
}

}  // namespace tw
