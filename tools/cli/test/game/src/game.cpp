// The game of the command line's tests. Each scene but the main one misbehaves in one way.

#include <vector>

#include <project_keys.hpp>

#include <tickwork/tickwork.hpp>

namespace {

struct Walker : tw::Process<Walker> {
  int jumps = 0;
  TW_FIELDS(jumps)

  struct Walking : State {
    void trans(Walker& self) {
      const tw::Entity hero = self.entity();
      const float step = tw::controls(0).axis("move_x") * hero.get(keys::speed);
      hero.set_position(hero.position() + tw::Vec2{step, 0});
      if (tw::controls(0).pressed("jump") && hero.has(keys::class_)) self.jumps += 1;
    }
  };

  void init() { go_later<Walking>(); }
};

struct Purse : tw::ModelObject {
  tw::Tracked<int> gold = 5;
  TW_FIELDS(gold)
};

struct Spend : tw::PlayerCommand<Spend, Purse> {
  int amount = 0;
  TW_FIELDS(amount)

  void apply(Purse& purse) const {
    purse.gold -= amount;
    TW_ASSERT(*purse.gold >= 0, "the purse is overdrawn");
  }
};

enum class Habit : std::uint8_t { hoard, crash, count, allocate, assert };

int ticks_seen = 0;

struct Troublemaker : tw::Process<Troublemaker> {
  Habit habit = Habit::hoard;
  int total = 0;
  tw::Vector<int> hoard;
  TW_FIELDS(habit, total, hoard)

  struct Acting : State {
    tw::Task code(Troublemaker& self) {
      co_await tw::ticks(30);
      if (self.habit == Habit::crash) __builtin_trap();
      if (self.habit == Habit::count) self.total = ++ticks_seen;
      if (self.habit == Habit::allocate) {
        const std::vector<int> outside(100, 1);
        co_await tw::next_tick();
        self.total = outside.back();
      }
      while (true) {
        if (self.habit == Habit::hoard) self.hoard.resize(self.hoard.size() + 100'000);
        if (self.habit == Habit::assert && tw::controls(0).pressed("jump")) ++self.total;
        TW_ASSERT(self.total < 3, "jumped too often");
        co_await tw::next_tick();
      }
    }
  };

  void init() { go_later<Acting>(); }
};

}  // namespace
