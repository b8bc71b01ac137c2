#include "pause_menu.hpp"

#include "match.hpp"

namespace arena {
namespace {

std::optional<MenuItem> item_at(tw::Vec2 pointer) {
  for (int index = 0; index < menu_item_count; ++index) {
    if (PauseMenu::area_of(index).contains(pointer)) return static_cast<MenuItem>(index);
  }
  return std::nullopt;
}

}  // namespace

void PauseMenu::read_controls() {
  chosen.reset();
  float lean = 0;
  for (int seat = 0; seat < seat_count; ++seat) {
    if (!match().seat(seat).taken) continue;
    const tw::Controls controls = tw::controls(seat);
    lean += controls.axis("move_y") + controls.axis("aim_y");

    const std::optional<MenuItem> pointed = item_at(controls.pointer());
    if (pointed && controls.motion() != tw::Vec2{}) selected = *pointed;
    if (controls.pressed("fire_at_pointer")) chosen = pointed;
    if (controls.pressed("fire") || controls.pressed("confirm")) chosen = selected;
    if (controls.pressed("pause")) chosen = MenuItem::resume;
  }

  const int new_tilt = tw::abs(lean) > 0.5F ? tw::to_int(tw::sign(lean)) : 0;
  if (new_tilt != tilt) {
    const int index = (static_cast<int>(selected) + new_tilt + menu_item_count) % menu_item_count;
    selected = static_cast<MenuItem>(index);
  }
  tilt = new_tilt;
}

}  // namespace arena
