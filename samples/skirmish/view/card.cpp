#include "card.hpp"

#include <algorithm>
#include <array>

namespace skirmish {
namespace {

using Verb = CardButton::Verb;

struct Wording {
  tw::Name icon;
  std::string_view title;
  std::string_view description;
};

Wording wording_of(const CardButton& button) {
  switch (button.verb) {
    case Verb::attack:
      return {"attack", "Attack", "Click an enemy, or a place to fight towards."};
    case Verb::stop:
      return {"stop", "Stop", "Stand guard, and fight what comes near."};
    case Verb::cancel:
      return {"cancel", "Cancel", "Take back the last unit, and its gold."};
    case Verb::make:
      break;
  }
  return {{}, recipe_of(button.kind).title, description_of(button.kind)};
}

void draw_tooltip(const Hud& hud, const CardButton& button, tw::Canvas& screen) {
  constexpr tw::Rect area{440, 241, 200, 46};
  const Wording wording = wording_of(button);
  draw_frame(screen, "panel", area);
  screen.text(wording.title, area.min() + tw::Vec2{8, 7}, lettering(ink::gold));
  tw::TextStyle wrapped = lettering(ink::dim);
  wrapped.wrap_width = area.width - 16;
  screen.text(wording.description, area.min() + tw::Vec2{8, 19}, wrapped);
  if (button.verb != Verb::make) return;

  const Recipe& recipe = recipe_of(button.kind);
  draw_icon(screen, "gold", area.min() + tw::Vec2{128, 11});
  screen.text({recipe.gold}, area.min() + tw::Vec2{137, 7},
              lettering(recipe.gold > hud.gold ? ink::bad : ink::text));
  if (recipe.eats + recipe.houses == 0) return;
  draw_icon(screen, "supply", area.min() + tw::Vec2{166, 11});
  screen.text({recipe.houses > 0 ? "+" : "", recipe.eats + recipe.houses},
              area.min() + tw::Vec2{175, 7}, lettering());
}

}  // namespace

tw::Rect CardButton::area() const {
  const tw::Vec2 corner =
      layout::card_panel.min() + tw::to_vec2({6 + (slot % 3 * 31), 6 + (slot / 3 * 31)});
  return {corner.x, corner.y, 30, 30};
}

tw::Name CardButton::action() const {
  constexpr std::array<tw::Name, 6> actions{"slot_1", "slot_2", "slot_3",
                                            "slot_4", "slot_5", "slot_6"};
  return actions[slot];
}

std::vector<CardButton> card_for(const Hud& hud) {
  if (hud.selection.empty()) return {};
  const Picked& first = hud.selection.front();
  std::vector<CardButton> card;
  if (recipe_of(first.kind).is_building()) {
    for (const Recipe& recipe : roster) {
      if (recipe.maker != first.kind || !first.finished) continue;
      card.push_back({static_cast<int>(card.size()), Verb::make, recipe.kind});
    }
    if (!card.empty()) card.push_back({5, Verb::cancel});
    return card;
  }

  card = {{3, Verb::attack}, {4, Verb::stop}};
  if (std::ranges::count(hud.selection, Kind::worker, &Picked::kind) > 0) {
    card.insert(card.end(), {{0, Verb::make, Kind::house},
                             {1, Verb::make, Kind::barracks},
                             {2, Verb::make, Kind::tower},
                             {5, Verb::make, Kind::keep}});
  }
  return card;
}

void draw_card(const tw::ViewFrame& frame, const Hud& hud, tw::Canvas& screen) {
  draw_frame(screen, "panel", layout::card_panel);
  for (int slot = 0; slot < 6; ++slot) draw_frame(screen, "slot", CardButton{slot}.area());
  for (const CardButton& button : card_for(hud)) {
    const tw::Rect area = button.area();
    const bool hovered = hud.phase == Phase::playing && area.contains(frame.input.pointer());
    const bool lit = hovered || frame.input.held(button.action());
    draw_frame(screen, lit ? tw::Name("lit_button") : "button", area);
    if (button.verb == Verb::make) {
      const bool affordable = recipe_of(button.kind).gold <= hud.gold;
      draw_piece(screen, button.kind, hud.side, "portrait", area.center(),
                 {.tint = affordable ? tw::Color{} : tw::Color::rgb(0x77707f)});
    } else {
      draw_icon(screen, wording_of(button).icon, area.center());
    }
    screen.text(frame.input.prompt(button.action()), area.min() + tw::Vec2{3, 2},
                {.color = ink::gold, .outline = ink::dark});
    if (hovered) draw_tooltip(hud, button, screen);
  }
}

std::string_view description_of(Kind kind) {
  constexpr std::array<std::string_view, roster.size()> descriptions{
      "Digs gold, and raises and mends buildings.",
      "Cheap and sturdy. Holds the line for archers.",
      "Shoots from behind the line. Weak against armour.",
      "Fast and armoured. Stuns, and rides down archers.",
      "Trains workers and heals. Lose your last, and you lose.",
      "Room for more units.",
      "Trains soldiers, archers and knights.",
      "Shoots at enemies that come near."};
  return descriptions[static_cast<std::size_t>(kind)];
}

}  // namespace skirmish
