// A game for the time debugger's tests, which find the lines of its waits by their comments.

#include <cstdio>

#include <tickwork/tickwork.hpp>

struct Hit {
  int damage = 0;
  TW_FIELDS(damage)
};

struct Drift : tw::Behaviour<Drift> {
  float speed = 1;
  TW_FIELDS(speed)

  void update(tw::Entity entity) const { entity.move_by({speed, 0}); }
};
TW_REGISTER(Drift)

struct Boss : tw::Process<Boss> {
  int health = 300;
  TW_FIELDS(health)

  struct Watching : State {
    static bool on_event(Boss& self, const Hit& hit) {
      self.health -= hit.damage;
      self.go_later<Stunned>();
      return true;
    }
  };

  struct Stunned : State {
    static tw::Task code(Boss& self) {
      co_await tw::ticks(10);  // stunned
      co_await self.go<Watching>();
    }
  };

  void init() { go_later<Watching>(); }
};

struct Archer : tw::Process<Archer> {
  tw::Entity target;
  int presses = 0;
  TW_FIELDS(target, presses)

  static tw::Task draw_bow() {
    co_await tw::ticks(49);  // drawing
  }

  struct Shooting : State {
    static void trans(Archer& self) { self.presses += tw::controls(0).pressed("fire") ? 1 : 0; }
    static tw::Task code(Archer& self) {
      while (true) {
        co_await draw_bow();  // shooting
        self.target.send(Hit{.damage = 5});
      }
    }
  };

  void init() {
    add_mask(tw::mask::npc);
    go_later<Shooting>();
  }
};

struct Bomb : tw::Process<Bomb> {
  bool crashes = false;
  TW_FIELDS(crashes)

  struct Ticking : State {
    static tw::Task code(Bomb& self) {
      co_await tw::ticks(19);
      std::printf("the fuse has burnt down");
      if (self.crashes) __builtin_trap();
      TW_ASSERT(false, "the bomb went off");
    }
  };

  void init() { go_later<Ticking>(); }
};
