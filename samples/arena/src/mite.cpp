#include "enemy.hpp"

namespace arena {

/// Comes in swarms, each mite on a curve of its own, and pounces from close by.
struct Mite : tw::Process<Mite> {
  struct Scuttling : State {
    float swerve = 0;
    TW_FIELDS(swerve)

    void enter(Mite& /*self*/) { swerve = tw::random("mite").between(-0.7F, 0.7F); }
    void trans(Mite& self) const {
      const tw::Entity mite = self.entity();
      const tw::Entity hero = closest_hero(mite.position());
      if (!hero) return;
      const tw::Vec2 heading = direction_to(mite, hero);
      walk(mite, tw::rotate(heading, swerve) * mite.read(keys::speed));
      if (tw::distance(mite.position(), hero.position()) < 44) self.go_later<Pouncing>(heading);
    }
  };

  struct Pouncing : State {
    tw::Vec2 heading;
    TW_FIELDS(heading)

    void enter(Mite& /*self*/, tw::Vec2 towards) { heading = towards; }
    tw::Task code(Mite& self) {
      TW_RESUMABLE {
        self.entity().transform().scale = {1.15F, 0.75F};
        TW_WAIT("crouch", tw::ticks(16));
        self.entity().transform().scale = {1, 1};
        self.entity().get(keys::shove) += heading * 7;
        TW_WAIT("land", tw::ticks(30));
        co_await self.go<Scuttling>();
      }
    }
  };

  void init() { go_later<Scuttling>(); }
  bool on_event(const Hit& hit) { return take_hit(entity(), hit); }
};

}  // namespace arena
