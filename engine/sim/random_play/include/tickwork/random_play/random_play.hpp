#pragma once

#include <tickwork/input/tick_input.hpp>
#include <tickwork/state/catalogue.hpp>
#include <tickwork/state/random.hpp>

namespace tw {

class World;

/// One player's turn at making up the next tick's input, for `--input random` and soaks. It is
/// taken between ticks, under a `ReadScope`, so handles can be read and the heap may be used.
struct RandomTurn {
  const World& world;
  Random& random;  ///< The input's own stream, not the world's.
  int player;
  /// Already holds random buttons and axes. Change them, or add commands.
  TickInput& input;
};

struct RandomPlay {
  void (*take_turn)(const RandomTurn& turn);
};

/// Does nothing in a game without `TW_RANDOM_PLAY`.
void offer_random_turn(const RandomTurn& turn);

}  // namespace tw

/// Teaches random input what buttons alone would seldom find, such as valid commands. Write it
/// once, outside any function: `TW_RANDOM_PLAY(turn) { if (turn.random.chance(0.1F)) ...; }`
#define TW_RANDOM_PLAY(turn)                                                                    \
  static void tw_take_random_turn(const ::tw::RandomTurn&);                                     \
  static constexpr ::tw::RandomPlay tw_random_play{&tw_take_random_turn};                       \
  static const ::tw::CatalogueEntry tw_random_play_entry{"random_play", "random_play", nullptr, \
                                                         &tw_random_play};                      \
  static void tw_take_random_turn(const ::tw::RandomTurn&(turn))
