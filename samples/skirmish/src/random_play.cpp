#include <tickwork/model/command_input.hpp>
#include <tickwork/random_play/random_play.hpp>

#include "computer.hpp"
#include "production.hpp"
#include "referee.hpp"
#include "terrain.hpp"

// What `--input random` and `tickwork soak` do: play badly, with some orders that will be refused.

namespace skirmish {
namespace {

template <class Command>
void give(const tw::RandomTurn& turn, const Command& command) {
  tw::add_command(turn.input, turn.player, command);
}

tw::Entity any_of(const tw::RandomTurn& turn, const Units& pieces) {
  return pieces.empty() ? tw::Entity{} : turn.random.pick(pieces);
}

Kind any_kind(const tw::RandomTurn& turn, Kind first, Kind last) {
  return static_cast<Kind>(turn.random.between(static_cast<int>(first), static_cast<int>(last)));
}

tw::Vec2 somewhere_near(const tw::RandomTurn& turn, tw::Entity entity, float reach) {
  const tw::Vec2 direction = turn.random.direction();
  const float distance = turn.random.between(0.0F, reach);
  return (entity ? entity.position() : terrain().grid().area().center()) + (direction * distance);
}

void run_the_town(const tw::RandomTurn& turn, const Side& side) {
  const tw::Entity keep = any_of(turn, pieces_of(turn.player, Kind::keep));
  const tw::Entity barracks = any_of(turn, pieces_of(turn.player, Kind::barracks));
  const tw::Entity worker = any_of(turn, pieces_of(turn.player, Kind::worker));
  const tw::Vec2 place = somewhere_near(turn, keep, 180);
  const int roll = turn.random.below(20);
  if (roll < 5) {
    give(turn, Train{.building = barracks, .kind = any_kind(turn, Kind::soldier, Kind::knight)});
  } else if (roll < 7) {
    give(turn, Train{.building = keep, .kind = Kind::worker});
  } else if (roll < 16) {
    Kind kind = barracks ? any_kind(turn, Kind::keep, Kind::tower) : Kind::barracks;
    if (side.supply_used + 1 >= side.supply_limit()) kind = Kind::house;
    give(turn, Build{.workers = {worker}, .kind = kind, .corner = tile_at(place)});
  } else if (roll == 16) {
    give(turn, Repair{.workers = {worker}, .building = barracks});
  } else if (roll == 17) {
    give(turn, Cancel{.building = keep});
  } else if (roll == 18) {
    give(turn, Rally{.building = barracks, .to = place});
  } else {
    const tw::Entity mine = tw::find_closest({.center = place, .layers = layers::mines});
    give(turn, Harvest{.workers = {worker}, .mine = mine});
  }
}

void lead_the_troops(const tw::RandomTurn& turn, int side_count) {
  Units troops = pieces_of(turn.player, any_kind(turn, Kind::soldier, Kind::knight));
  troops.resize(tw::min<std::size_t>(troops.size(), 40));
  const Kind sought = any_kind(turn, Kind::worker, Kind::tower);
  const int rival = (turn.player + turn.random.between(1, side_count - 1)) % side_count;
  const tw::Entity enemy = any_of(turn, pieces_of(rival, sought));
  const int roll = turn.random.below(8);
  give(turn, Select{.pieces = troops});
  if (roll == 0) give(turn, Stop{.units = troops});
  if (roll == 1) give(turn, Attack{.units = troops, .target = enemy});
  if (roll >= 2) {
    give(turn, Move{.units = troops, .to = somewhere_near(turn, enemy, 200), .fighting = roll > 2});
  }
}

void take_turn(const tw::RandomTurn& turn) {
  const tw::Model<Match>* model = tw::find_model<Match>(turn.world);
  if (model == nullptr || !turn.random.chance(0.08F)) return;
  const Match& now = **model;
  if (now.phase == Phase::paused || turn.random.chance(0.004F)) {
    give(turn, Pause{.paused = now.phase != Phase::paused});
  } else if (!now.takes_orders_from(turn.player)) {
    give(turn, Play{.mode = turn.random.chance(0.5F) ? Mode::normal : Mode::hard});
  } else if (turn.random.chance(0.9F)) {
    run_the_town(turn, now.side(turn.player));
  } else {
    lead_the_troops(turn, static_cast<int>(now.sides.size()));
  }
}

}  // namespace

TW_RANDOM_PLAY(turn) { take_turn(turn); }

}  // namespace skirmish
