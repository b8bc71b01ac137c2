#include <tickwork/random_play/random_play.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {

void offer_random_turn(const RandomTurn& turn) {
  const CatalogueEntry* entry = find_in_catalogue("random_play", "random_play");
  if (entry == nullptr) return;
  const ReadScope scope(turn.world);
  static_cast<const RandomPlay*>(entry->details)->take_turn(turn);
}

}  // namespace tw
