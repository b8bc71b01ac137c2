// Bugs that are the same on every run, for the soak, the golden tests and crash reports to find.

#include <tickwork/model/command_input.hpp>
#include <tickwork/random_play/random_play.hpp>
#include <tickwork/tickwork.hpp>

struct Bid {
  int bidder = 0;
  TW_FIELDS(bidder)
};

/// Whichever bid is delivered last wins.
struct Auction : tw::Process<Auction> {
  int winner = 0;
  TW_FIELDS(winner)

  struct Open : State {
    void trans(Auction& self) {
      if (!tw::controls(0).pressed("fire")) return;
      for (int bidder = 1; bidder <= 8; ++bidder) self.handle().post(Bid{bidder});
    }
    bool on_event(Auction& self, const Bid& bid) {
      self.winner = bid.bidder;
      return true;
    }
  };

  void init() { go_later<Open>(); }
};
TW_REGISTER(Auction)

/// Fails on the fifth press of fire.
struct Juggler : tw::Process<Juggler> {
  int balls = 0;
  TW_FIELDS(balls)

  struct Juggling : State {
    void trans(Juggler& self) {
      if (tw::controls(0).pressed("fire")) ++self.balls;
      TW_ASSERT(self.balls < 5, "too many balls");
    }
  };

  void init() { go_later<Juggling>(); }
};
TW_REGISTER(Juggler)

/// Takes the whole program down on a jump while moving left.
struct Saboteur : tw::Process<Saboteur> {
  struct Lurking : State {
    void trans(Saboteur& /*self*/) {
      const tw::Controls controls = tw::controls(0);
      if (controls.pressed("jump") && controls.axis("move") < 0) __builtin_trap();
    }
  };

  void init() { go_later<Lurking>(); }
};
TW_REGISTER(Saboteur)

struct Purse : tw::ModelObject {
  tw::Tracked<int> coins = 10;
  TW_FIELDS(coins)
};

struct Bet : tw::PlayerCommand<Bet, Purse> {
  int coins = 0;
  TW_FIELDS(coins)

  void apply(Purse& purse, int /*player*/) const {
    purse.coins -= coins;
    TW_ASSERT(purse.coins >= 0, "in debt");
  }
};

struct Gambler : tw::Process<Gambler> {
  struct Playing : State {};

  void init() { go_later<Playing>(); }
};
TW_REGISTER(Gambler)

// [random_play]
TW_RANDOM_PLAY(turn) {
  if (tw::find_process<Gambler>() && turn.random.chance(0.05F)) {
    tw::add_command(turn.input, turn.player, Bet{.coins = turn.random.between(1, 4)});
  }
}
// [/random_play]
