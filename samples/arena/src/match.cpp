#include "match.hpp"

#include "effects.hpp"

namespace arena {

/// On a pausable entity, so that the clock stops with everything else.
struct MatchClock : tw::Behaviour<MatchClock> {
  void update(tw::Entity /*entity*/) {
    ++match().clock_ticks;
    if (match().screen == Screen::battle) ++match().battle_ticks;
    forget_old_effects();
    Score& score = match().score;
    if (score.streak_ticks_left == 1) score.streak = 0;
    if (score.streak_ticks_left > 0) --score.streak_ticks_left;
  }
};
TW_REGISTER(MatchClock)

int Match::player_count() const {
  int count = 0;
  for (const Seat& each : seats) count += each.taken ? 1 : 0;
  return count;
}

void award(int points, tw::Vec2 position) {
  Match& state = match();
  const int earned = points * state.score.multiplier();
  state.score.points += earned;
  state.best_points = tw::max(state.best_points, state.score.points);
  show({.kind = EffectKind::points, .position = position, .points = earned});
}

int scaled_for_players(int amount) { return amount * (match().player_count() + 1) / 2; }

tw::Name hero_sheet(int seat) {
  static constexpr std::array<tw::Name, seat_count> sheets{"art/hero_azure", "art/hero_lime",
                                                           "art/hero_violet", "art/hero_amber"};
  return sheets.at(static_cast<std::size_t>(seat));
}

}  // namespace arena
