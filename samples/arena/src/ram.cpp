#include "effects.hpp"
#include "enemy.hpp"

namespace arena {

/// Marks a lane and charges down it, trampling other enemies too, until it meets a wall.
struct Ram : tw::Process<Ram> {
  static constexpr float charge_speed = 6;
  static constexpr int wind_up_ticks = 44;

  tw::Vec2 goal;
  TW_FIELDS(goal)

  struct Plodding : State {
    tw::Task code(Ram& self) {
      TW_RESUMABLE {
        self.entity().play("walk");
        do {
          TW_WAIT("plod", tw::ticks(tw::random("ram").between(40, 90)));
        } while (!self.take_aim());
        co_await self.go<Attacking>();
      }
    }
    void post(Ram& self) { chase(self.entity()); }
  };

  struct Attacking : State {
    tw::Task code(Ram& self) {
      TW_RESUMABLE {
        self.entity().play("wind_up");
        warn(self.entity(), {.shape = Warning::Shape::lane,
                             .target = self.goal,
                             .radius = 12,
                             .ticks = wind_up_ticks});
        TW_WAIT("paw_the_floor", tw::ticks(wind_up_ticks));

        self.entity().play("charge");
        while (!self.rush()) TW_WAIT("charge", tw::next_tick());

        self.entity().play("dazed");
        show({.kind = EffectKind::quake, .position = self.goal});
        TW_WAIT("see_stars", tw::ticks(80));
        co_await self.go<Plodding>();
      }
    }
  };

  void init() { go_later<Plodding>(); }
  bool on_event(const Hit& hit) { return take_hit(entity(), hit); }

  /// Sets `goal` to the wall behind the closest hero. False if there is none to aim at.
  bool take_aim() {
    const tw::Entity hero = closest_hero(entity().position());
    const tw::Vec2 step = hero ? direction_to(entity(), hero) * 2 : tw::Vec2{};
    if (step == tw::Vec2{}) return false;
    const tw::Rect room = room_for(entity());
    goal = entity().position();
    while (room.grown(2).contains(goal)) goal += step;
    goal = room.clamp(goal);
    face(entity(), step);
    return true;
  }

  /// One tick of the charge. True on arrival.
  bool rush() {
    const tw::Entity ram = entity();
    ram.set_position(tw::move_towards(ram.position(), goal, charge_speed));
    strike_area({.center = ram.position(), .radius = 10, .layers = sides::enemies, .ignore = ram},
                1, 3);
    return ram.position() == goal;
  }
};

}  // namespace arena
