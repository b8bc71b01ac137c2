#include <optional>

#include "commander.hpp"
#include "markings.hpp"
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
    viewpoint_.update(frame, *hud_);
    panels_.update(frame, *hud_);
    if (hud_->phase == Phase::playing) {
      commander_.update(frame, *hud_, panels_, viewpoint_);
    } else {
      commander_.stand_down();
    }
  }

  void draw(const tw::ViewFrame& frame, tw::Canvas& world, tw::Canvas& screen) override {
    if (!has_battlefield()) return;
    const Scenery scenery(frame.world);
    scenery.draw(world, frame.time.ticks);
    draw_markings(frame, *hud_, panels_, world);
    if (hud_->phase != Phase::title) commander_.draw(frame, *hud_, world, screen);
    panels_.draw(frame, *hud_, scenery, screen);
  }

private:
  [[nodiscard]] bool has_battlefield() const { return hud_->round > 0; }

  std::optional<Hud> hud_;
  Panels panels_;
  Viewpoint viewpoint_;
  Commander commander_;
};

TW_GAME_VIEW(SkirmishView)

}  // namespace skirmish
