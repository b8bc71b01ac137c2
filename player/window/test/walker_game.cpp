// The code of the project in walker/: a square that walks, and a HUD for it.

#include <tickwork/entity/behaviour.hpp>
#include <tickwork/game_view/game_view.hpp>
#include <tickwork/state/controls.hpp>

struct Walker : tw::Behaviour<Walker> {
  static constexpr float reach = 150;

  void update(tw::Entity entity) {
    const float x = entity.position().x + tw::controls(0).axis("move");
    entity.set_position({tw::clamp(x, 160 - reach, 160 + reach), entity.position().y});
  }
};
TW_REGISTER(Walker)

// [hud]
class Hud : public tw::GameView {
public:
  void draw(const tw::ViewFrame& frame, tw::Canvas& world, tw::Canvas& screen) override {
    if (const tw::Entity hero = tw::find_entity("hero")) {
      world.text("You", frame.position(hero) + tw::Vec2{0, -18}, {.align = tw::Align::center});
    }
    screen.text({"Hold ", frame.input.prompt("rewind"), " to rewind"}, {4, 4},
                {.outline = tw::Color::rgb(0x000000)});
    screen.rect({4, 16, 100 * frame.time.rewind_fraction_left, 3},
                {.color = tw::Color::rgb(frame.time.rewinding ? 0xffffff : 0x5cc8ff)});
  }
};
TW_GAME_VIEW(Hud)
// [/hud]
