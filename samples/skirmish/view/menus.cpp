#include "menus.hpp"

#include <variant>
#include <vector>

#include <tickwork/model/command_input.hpp>

#include "looks.hpp"
#include "referee.hpp"

namespace skirmish {
namespace {

constexpr float middle = layout::view.width / 2;

struct MenuItem {
  std::string_view label;
  std::variant<Play, Pause, tw::PlayerRequest> effect;
};

struct Menu {
  tw::Rect first;  ///< The area of the first item.
  tw::Vec2 pitch;
  std::vector<MenuItem> items;

  [[nodiscard]] tw::Rect area_of(std::size_t index) const {
    return tw::Rect::from_center(first.center() + (pitch * static_cast<float>(index)),
                                 first.size());
  }
};

Menu menu_for(const Hud& hud) {
  const MenuItem leave{"Back to the title", Play{.mode = Mode::title}};
  if (hud.phase == Phase::over)
    return {{middle - 68, 208, 136, 20}, {0, 22}, {{"Play again", Play{.mode = hud.mode}}, leave}};
  if (hud.phase == Phase::paused) {
    return {{middle - 68, 122, 136, 20},
            {0, 22},
            {{"Resume", Pause{.paused = false}},
             {"Save", tw::PlayerRequest::quick_save},
             {"Load", tw::PlayerRequest::quick_load},
             {"Controls", tw::PlayerRequest::show_controls},
             {"Restart", Play{.mode = hud.mode}},
             leave}};
  }
  return {{middle - 238, 314, 92, 22},
          {96, 0},
          {{"Easy", Play{.mode = Mode::easy}},
           {"Normal", Play{.mode = Mode::normal}},
           {"Hard", Play{.mode = Mode::hard}},
           {"Battle of 5,000", Play{.mode = Mode::horde}},
           {"Quit", tw::PlayerRequest::quit}}};
}

void carry_out(tw::ViewFrame& frame, tw::PlayerRequest request) { frame.request(request); }

template <class Command>
void carry_out(tw::ViewFrame& frame, const Command& command) {
  frame.submit(tw::encode_command(command));
}

void draw_heading(tw::Canvas& screen, std::string_view words, float top, float size,
                  tw::Color color) {
  tw::TextStyle style{
      .size = size, .color = ink::dark, .align = tw::Align::center, .outline = ink::dark};
  screen.text(words, {middle, top + (size / 8)}, style);
  style.color = color;
  screen.text(words, {middle, top}, style);
}

void draw_title(tw::Canvas& screen) {
  screen.gradient({0, 0, layout::view.width, 130}, ink::dark.with_alpha(0),
                  {.color = ink::dark.with_alpha(0.8F)});
  screen.sprite("art/logo", {middle, 46});
  screen.text("Dig gold, raise an army, and bring down the red keep.", {middle, 79},
              {.color = ink::text, .align = tw::Align::center, .outline = ink::dark});
  draw_frame(screen, "panel", {middle - 246, 306, 492, 38});
}

void draw_result(const Hud& hud, bool can_rewind, tw::Canvas& screen) {
  const float spread = 28 * static_cast<float>(hud.side_count - 2);
  const bool won = hud.winner == hud.side;
  draw_frame(screen, "panel", {middle - 120 - spread, 76, 240 + (2 * spread), 186});
  draw_heading(screen, won ? "VICTORY" : "DEFEAT", 88, 24, won ? ink::gold : ink::bad);
  screen.text("\nGold gathered\nUnits trained\nBuildings raised\nLosses",
              {middle - 102 - spread, 126}, lettering(ink::dim));
  for (int side = 0; side < hud.side_count; ++side) {
    const Hud::Tally& tally = hud.tallies[side];
    screen.text({side == hud.side ? "You" : "Enemy", "\n", tally.gathered, "\n", tally.trained,
                 "\n", tally.built, "\n", tally.lost},
                {middle + 46 - spread + (56 * static_cast<float>(side)), 126},
                lettering(colour_of(side), tw::Align::right));
  }
  const std::string_view comfort = can_rewind ? "Rewind, and fight it better?" : "Another round?";
  screen.text(won ? "The field is yours." : comfort, {middle, 188},
              lettering(ink::text, tw::Align::center));
}

}  // namespace

void update_menu(tw::ViewFrame& frame, const Hud& hud) {
  if (hud.phase == Phase::paused && frame.input.pressed("menu")) {
    carry_out(frame, Pause{.paused = false});
  }
  if (!frame.input.pressed("mouse:left")) return;
  const Menu menu = menu_for(hud);
  for (std::size_t index = 0; index < menu.items.size(); ++index) {
    if (!menu.area_of(index).contains(frame.input.pointer())) continue;
    std::visit([&](const auto& effect) { carry_out(frame, effect); }, menu.items[index].effect);
  }
}

void draw_menu(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen) {
  if (hud.phase == Phase::title) {
    draw_title(screen);
  } else {
    screen.rect(layout::view, {.color = ink::dark.with_alpha(0.45F)});
  }
  if (hud.phase == Phase::over) draw_result(hud, !frame.time.networked, screen);
  if (hud.phase == Phase::paused) {
    draw_frame(screen, "panel", {middle - 80, 84, 160, 178});
    draw_heading(screen, "PAUSED", 94, 16, ink::gold);
  }
  const Menu menu = menu_for(hud);
  for (std::size_t index = 0; index < menu.items.size(); ++index) {
    const tw::Rect area = menu.area_of(index);
    draw_button(screen, area, menu.items[index].label, area.contains(frame.input.pointer()));
  }
}

}  // namespace skirmish
