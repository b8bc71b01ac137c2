// Gameplay with nothing wrong in it. At any tick it has a named wait, a timer and a queued message.

#include <tickwork/tickwork.hpp>

struct Knock {
  int count = 0;
  TW_FIELDS(count)
};

struct Baker : tw::Process<Baker> {
  static constexpr int loaves_per_batch = 4;

  int loaves = 0;
  int knocks = 0;
  int burnt = 0;
  float warmth = 0;
  tw::Timer oven;
  TW_FIELDS(loaves, knocks, burnt, warmth, oven)

  // [named_waits]
  struct Baking : State {
    int batch = 0;
    TW_FIELDS(batch)

    tw::Task code(Baker& self) {
      TW_RESUMABLE {
        for (batch = 0; batch < 3; ++batch) {
          TW_WAIT("knead", tw::ticks(17));
          self.oven.start(tw::random("oven").between(20, 40));
          TW_WAIT("bake", tw::ticks(30));
          self.loaves += loaves_per_batch;
        }
        co_await self.go<Baking>();
      }
    }
  };
  // [/named_waits]

  /// A message posted during delivery waits for the next tick, so one is always in the queue.
  bool on_event(const Knock& knock) {
    knocks = knock.count;
    if (oven.take_done()) ++burnt;
    if (tw::controls(0).pressed("fire")) ++loaves;
    warmth += tw::controls(0).axis("move");
    return handle().post(Knock{knock.count + 1});
  }

  void init() {
    handle().post(Knock{1});
    go_later<Baking>();
  }
};
TW_REGISTER(Baker)

/// Sound in play and in replays, but its plain code starts again when a save is loaded.
struct Drummer : tw::Process<Drummer> {
  int beats = 0;
  TW_FIELDS(beats)

  struct Drumming : State {
    tw::Task code(Drummer& self) {
      for (int beat = 1; beat < 1000; ++beat) {
        co_await tw::ticks(5);
        self.beats = beat;
      }
    }
  };

  void init() { go_later<Drumming>(); }
};
TW_REGISTER(Drummer)
