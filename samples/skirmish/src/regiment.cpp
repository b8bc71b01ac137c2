#include "match.hpp"
#include "pieces.hpp"
#include "terrain.hpp"
#include "walking.hpp"

namespace skirmish {

/// Fills a block of ranks, centred on its entity, with units that advance on a point. While it has
/// reserves, each unit that falls is replaced in its old place.
struct Regiment : tw::Behaviour<Regiment> {
  int side = 0;
  tw::IVec2 ranks{1, 1};
  tw::Vec2 spacing{14, 14};
  tw::DistributionPool mix;  ///< Of prefabs.
  tw::Vec2 objective;
  int reserves = 0;
  tw::Vector<tw::Entity> members;
  TW_FIELDS(side, ranks, spacing, mix, objective, reserves, members)

  void init(tw::Entity regiment) {
    for (int place = 0; place < ranks.x * ranks.y; ++place) {
      members.push_back(recruit(regiment, place));
    }
  }

  void late_update(tw::Entity regiment) {
    int place = 0;
    for (tw::Entity& member : members) {
      if (!member && reserves > 0 && match().phase != Phase::over) {
        --reserves;
        member = recruit(regiment, place);
      }
      ++place;
    }
  }

  tw::Entity recruit(tw::Entity regiment, int place) {
    const tw::Vec2 cell = tw::to_vec2({place % ranks.x, place / ranks.x});
    const tw::Vec2 offset = (cell - (tw::to_vec2(ranks - tw::IVec2{1, 1}) / 2)) * spacing;
    const tw::Vec2 scatter = tw::random("regiment").direction() * 2;
    const tw::Vec2 position = terrain().grid().nearest_open(regiment.position() + offset + scatter);
    const tw::Entity unit = tw::spawn_prefab(mix.draw(), {.position = position},
                                             [&](tw::Entity born) { born.set(keys::side, side); });
    give_order(unit, {.stance = Stance::advance, .point = objective, .goal = {tile_at(objective)}});
    return unit;
  }
};
TW_REGISTER(Regiment)

}  // namespace skirmish
