// [view]
#include <tickwork/game_ui/game_ui.hpp>

TW_GAME_UI("ui/hud")
// [/view]
