#include <optional>

#include "commander.hpp"
#include "markings.hpp"
#include "menus.hpp"
#include "minimap.hpp"
#include "panels.hpp"

namespace skirmish {

class SkirmishView : public tw::GameView {
public:
  void update(tw::ViewFrame& frame) override {
    const int side = frame.local_players.front();
    if (!hud_ || hud_->side != side) hud_.emplace(side);
    hud_->listen(frame.world);
    if (!has_battlefield()) return;
    frame.idle = hud_->phase == Phase::paused || hud_->phase == Phase::over;
    herald_.update(frame, *hud_);
    viewpoint_.update(frame, *hud_);
    if (hud_->phase == Phase::playing) {
      commander_.update(frame, *hud_, viewpoint_);
    } else {
      commander_.stand_down();
      update_menu(frame, *hud_);
    }
  }

  void draw(const tw::ViewFrame& frame, tw::Canvas& world, tw::Canvas& screen) override {
    if (!has_battlefield()) return;
    const Scenery scenery(frame.world);
    scenery.draw(world, frame.time.ticks);
    draw_markings(frame, *hud_, world);
    if (hud_->phase != Phase::title) {
      commander_.draw(frame, *hud_, world, screen);
      draw_top_bar(frame, *hud_, screen);
      draw_selection_panel(frame, *hud_, screen);
      draw_minimap(frame, *hud_, scenery, screen);
      draw_card(frame, *hud_, screen);
      herald_.draw(frame, *hud_, screen);
    }
    if (hud_->phase != Phase::playing) draw_menu(frame, *hud_, screen);
  }

private:
  [[nodiscard]] bool has_battlefield() const { return hud_->round > 0; }

  std::optional<Hud> hud_;
  Herald herald_;
  Viewpoint viewpoint_;
  Commander commander_;
};

TW_GAME_VIEW(SkirmishView)

}  // namespace skirmish
