#include <project_keys.hpp>

#include <tickwork/game_view/game_view.hpp>
#include <tickwork/tickwork.hpp>

// [view]
struct ScoreView : tw::GameView {
  void draw(const tw::ViewFrame& /*frame*/, tw::Canvas& /*world*/, tw::Canvas& screen) override {
    tw::query(keys::score).read([&](int score) { screen.text({"Cogs: ", score}, {6, 6}); });
  }
};
TW_GAME_VIEW(ScoreView)
// [/view]
