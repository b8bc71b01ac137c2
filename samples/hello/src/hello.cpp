// Collect cogs, keep away from the mite, and hold R to undo a bite.

#include <project_keys.hpp>

#include <tickwork/tickwork.hpp>

// [hero]
struct Bite {};

struct Hero : tw::Process<Hero> {
  tw::Entity cog;
  TW_FIELDS(cog)

  struct Running : State {
    void trans(Hero& self) {
      const tw::Entity hero = self.entity();
      const tw::Vec2 step = tw::controls(0).stick("move_x", "move_y") * 2;
      hero.set_position(tw::clamp(hero.position() + step, {10, 26}, {310, 176}));
      hero.play(step == tw::Vec2{} ? tw::Name("idle") : "run");
      if (step.x != 0) hero.sprite().flip_x = step.x < 0;

      if (tw::distance(hero.position(), self.cog.position()) < 14) {
        ++hero.get(keys::score);
        self.cog.teleport(tw::Vec2{160, 100} + (tw::random("cog").direction() * 70));
      }
    }
    bool on_event(Hero& self, const Bite& /*bite*/) {
      self.go_later<Fallen>();
      return true;
    }
  };

  struct Fallen : State {
    tw::Task code(Hero& self) {
      self.entity().play("down");
      co_await tw::seconds(2);
      tw::change_scene("scenes/main");
    }
  };

  void init() { go_later<Running>(); }
};
// [/hero]

// [mite]
struct Mite : tw::Process<Mite> {
  tw::Entity prey;
  TW_FIELDS(prey)

  struct Hunting : State {
    tw::Task code(Mite& self) {
      const tw::Entity mite = self.entity();
      while (true) {
        co_await tw::seconds(1);
        if (!self.prey) co_return;  // A handle may die during any wait.

        const tw::Vec2 goal = self.prey.position();
        mite.sprite().flip_x = goal.x < mite.position().x;
        while (mite.position() != goal) {
          mite.set_position(tw::move_towards(mite.position(), goal, 3));
          co_await tw::next_tick();
        }
        if (self.prey && tw::distance(goal, self.prey.position()) < 20) self.prey.send(Bite{});
      }
    }
  };

  void init() { go_later<Hunting>(); }
};
// [/mite]
