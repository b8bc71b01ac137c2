#include "enemy.hpp"
#include "shot.hpp"

namespace arena {

/// Circles a hero at a distance, and stops to shoot.
struct Watcher : tw::Process<Watcher> {
  static constexpr float range = 150;

  tw::Entity target;
  float turn = 1;  ///< 1 for clockwise, or -1.
  TW_FIELDS(target, turn)

  struct Circling : State {
    tw::Task code(Watcher& self) {
      TW_RESUMABLE {
        self.entity().play("walk");
        self.target = closest_hero(self.entity().position());
        self.turn = tw::random("watcher").chance(0.5F) ? 1 : -1;
        TW_WAIT("circle", tw::ticks(tw::random("watcher").between(50, 110)));
        co_await self.go<Shooting>();
      }
    }
    void post(Watcher& self) {
      if (!self.target) return;
      const tw::Entity watcher = self.entity();
      const tw::Vec2 inwards = direction_to(watcher, self.target);
      const float too_far = tw::distance(watcher.position(), self.target.position()) - range;
      const tw::Vec2 course = (inwards * too_far / 30) + (tw::perpendicular(inwards) * self.turn);
      watcher.move_by(tw::normalize(course) * watcher.read(keys::speed));
      face(watcher, inwards);
    }
  };

  struct Shooting : State {
    tw::Task code(Watcher& self) {
      TW_RESUMABLE {
        self.entity().play("wind_up");
        TW_WAIT("glow", tw::ticks(32));
        // Anything may have happened during a wait, so a handle is checked before it is used.
        if (self.target) {
          const tw::Vec2 heading = direction_to(self.entity(), self.target);
          shoot_fan(self.entity(), "prefabs/orb", heading, 3, 0.3F);
          self.entity().get(keys::shove) -= heading * 2;
        }
        co_await self.go<Circling>();
      }
    }
  };

  void init() { go_later<Circling>(); }
  bool on_event(const Hit& hit) { return take_hit(entity(), hit); }
};

}  // namespace arena
