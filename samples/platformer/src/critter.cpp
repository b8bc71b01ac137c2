#include <tickwork/animation/animator.hpp>
#include <tickwork/effects/sound.hpp>
#include <tickwork/particles/particles.hpp>
#include <tickwork/physics/physics_3d.hpp>

#include "game.hpp"

namespace platformer {

/// Goes to and fro. A hero who comes down on it squashes it, and any other touch hurts.
struct Critter : tw::Process<Critter> {
  tw::Vec3 patrol{3, 0, 0};  ///< From where it starts to where it turns.
  float speed = 1.6F;
  float travelled = 0;  ///< Out and back is from 0 to 2.
  TW_FIELDS(patrol, speed, travelled)

  struct Patrolling : State {
    void trans(Critter& self) {
      self.walk();
      for (const tw::Entity visitor : tw::touching_3d(self.entity())) {
        if (visitor.has(tags::hero)) self.meet(visitor);
      }
    }
  };

  struct Squashed : State {
    void enter(Critter& self) {
      self.entity().remove(tw::builtin::body_3d);
      tw::play_sound("sounds/stomp", {.from = self.entity()});
      tw::restart_clip(self.entity(), "squash", {.fade_seconds = 0.03F, .loops = false});
    }
    tw::Task code(Critter& self) {
      TW_RESUMABLE {
        TW_WAIT("flatten", tw::clip_end(self.entity(), "squash"));
        tw::burst("fx/pop", {.at_3d = self.entity().position_3d()});
        self.entity().kill();
      }
    }
  };

  void init() { go_later<Patrolling>(); }

private:
  void walk() {
    const auto place = [&] { return patrol * (1 - tw::abs(travelled - 1)); };
    const tw::Vec3 before = place();
    travelled =
        tw::wrap(travelled + (speed * tw::tick_seconds() / tw::max(tw::length(patrol), 0.1F)), 2);
    entity().set_position_3d(entity().position_3d() + (place() - before));
    turn_towards(entity(), place() - before, 0.12F);
  }

  void meet(tw::Entity hero) {
    const tw::Vec3 here = entity().position_3d();
    const bool falling = hero.read(tw::builtin::character_3d).velocity.y < 0;
    if (falling && hero.position_3d().y > here.y + 0.25F) {
      hero.send(Launch{.speed = 10});
      go_later<Squashed>();
    } else {
      hero.send(Hit{.from = here});
    }
  }
};
TW_REGISTER(Critter)

}  // namespace platformer
