#include "referee.hpp"

#include "terrain.hpp"

namespace skirmish {
namespace {

tw::Name scene_of(Mode mode) {
  if (mode == Mode::title) return "scenes/title";
  if (mode == Mode::horde) return "scenes/horde";
  const bool crowd = tw::controls(2).present() || tw::controls(3).present();
  return crowd ? tw::Name("scenes/crossroads") : "scenes/valley";
}

void freeze_pieces(bool frozen) {
  if (frozen) {
    tw::block(tw::mask::pausable);
  } else {
    tw::unblock(tw::mask::pausable);
  }
}

}  // namespace

struct Open : tw::Command<Open, Match> {
  std::optional<Mode> mode;
  int gold = 0;
  int side_count = 2;
  TW_FIELDS(mode, gold, side_count)

  void apply(Match& match) const {
    ++match.round;
    if (mode) match.mode = *mode;
    match.phase = match.mode == Mode::title ? Phase::title : Phase::playing;
    match.start_tick = tw::current_tick();
    match.winner = -1;
    match.sides.clear();
    for (int side = 0; side < side_count; ++side) match.sides.push_back({.gold = gold});
  }
};

/// The first entity of each scene has this, so the map and the model are ready for the rest.
struct Battlefield : tw::Behaviour<Battlefield> {
  tw::Name map;
  std::optional<Mode> mode;  ///< Left out, it is the one that was chosen last.
  int gold = 0;
  int sides = 2;
  TW_FIELDS(map, mode, gold, sides)

  void init(tw::Entity /*entity*/) const {
    tw::shared<Terrain>().load(map);
    tw::execute(Open{.mode = mode, .gold = gold, .side_count = tw::clamp(sides, 2, max_sides)});
    freeze_pieces(false);
  }
};
TW_REGISTER(Battlefield)

tw::Outcome Play::apply(Match& match) const {
  if (mode > Mode::horde) return tw::refuse("unknown_mode");
  match.mode = mode;
  return {};
}

void Play::committed(const Match& /*match*/) const { tw::change_scene(scene_of(mode)); }

tw::Outcome Pause::apply(Match& match) const {
  if (match.phase != (paused ? Phase::playing : Phase::paused)) return tw::refuse("not_playing");
  match.phase = paused ? Phase::paused : Phase::playing;
  if (paused) {
    match.stop_tick = tw::current_tick();
    return {};
  }
  const std::int64_t lost_ticks = tw::current_tick() - match.stop_tick;
  match.start_tick += lost_ticks;
  for (Side& side : match.sides) {
    for (auto& job : side.jobs) job.edit([&](Job& delayed) { delayed.done_tick += lost_ticks; });
  }
  return {};
}

void Pause::committed(const Match& /*match*/) const { freeze_pieces(paused); }

}  // namespace skirmish
