#include <project_keys.hpp>

#include <tickwork/game_view/game_view.hpp>
#include <tickwork/tickwork.hpp>

struct ScoreView : tw::GameView {
  void draw(const tw::ViewFrame& /*frame*/, tw::Canvas& /*world*/, tw::Canvas& screen) override {
    tw::query(keys::gems).read([&](int gems) {
      screen.text({"Gems: ", gems}, {16, 12}, {.size = 24});
    });
  }
};
TW_GAME_VIEW(ScoreView)
