#include "card.hpp"

#include <algorithm>
#include <array>

namespace skirmish {

tw::Name CardButton::action() const {
  constexpr std::array<tw::Name, slot_count> actions{"slot_1", "slot_2", "slot_3",
                                                     "slot_4", "slot_5", "slot_6"};
  return actions[slot];
}

std::vector<CardButton> card_for(const Hud& hud) {
  using Verb = CardButton::Verb;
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

}  // namespace skirmish
