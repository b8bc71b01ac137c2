#include <tickwork/animation/animator.hpp>
#include <tickwork/effects/sound.hpp>
#include <tickwork/particles/particles.hpp>
#include <tickwork/physics/physics_3d.hpp>

#include "game.hpp"

namespace platformer {

/// Once one hero has touched it, all come back here.
struct Checkpoint : tw::Process<Checkpoint> {
  struct Lowered : State {
    bool on_event(Checkpoint& self, const tw::TriggerEntered& entered) {
      if (!entered.visitor.has(tags::hero)) return false;
      self.go_later<Raised>();
      return true;
    }
  };

  struct Raised : State {
    void enter(Checkpoint& self) {
      const tw::Entity flag = self.entity();
      game().checkpoint = flag.position_3d() + tw::Vec3{0, 0.25F, 0.9F};
      for (Seat& seat : game().seats) seat.hearts = full_hearts;
      tw::play_clip(flag, "up", {.fade_seconds = 0.6F});
      tw::play_sound("sounds/checkpoint", {.from = flag});
      tw::burst("fx/sparkle",
                {.at_3d = flag.position_3d() + tw::Vec3{0, 2.6F, 0}, .scale = 1.6F, .amount = 2});
    }
  };

  void init() { go_later<Lowered>(); }
};
TW_REGISTER(Checkpoint)

struct Mushroom : tw::Process<Mushroom> {
  float speed = 18;
  TW_FIELDS(speed)

  struct Waiting : State {
    bool on_event(Mushroom& self, const tw::TriggerEntered& entered) {
      if (!entered.visitor.has(tags::hero)) return false;
      entered.visitor.send(Launch{.speed = self.speed});
      tw::restart_clip(self.entity(), "bounce", {.fade_seconds = 0, .loops = false});
      tw::play_sound("sounds/bounce", {.from = self.entity()});
      return true;
    }
  };

  void init() { go_later<Waiting>(); }
};
TW_REGISTER(Mushroom)

struct Goal : tw::Process<Goal> {
  int salvo = 0;
  TW_FIELDS(salvo)

  struct Shining : State {
    bool on_event(Goal& self, const tw::TriggerEntered& entered) {
      if (!entered.visitor.has(tags::hero)) return false;
      game().show(Screen::won);
      tw::stop_music(0.3F);
      tw::play_sound("sounds/victory", {.when_confirmed = true});
      self.go_later<Celebrating>();
      return true;
    }
  };

  struct Celebrating : State {
    tw::Task code(Goal& self) {
      TW_RESUMABLE {
        for (;; ++self.salvo) {
          self.throw_confetti();
          TW_WAIT("reload", tw::ticks(14));
        }
      }
    }
  };

  void init() { go_later<Shining>(); }

private:
  void throw_confetti() {
    const tw::Vec3 out = yawed(static_cast<float>(salvo) * 2.4F) * tw::Vec3{0, 0, 2.6F};
    tw::burst("fx/confetti",
              {.at_3d = entity().position_3d() + out,
               .color = seat_colors.at(static_cast<std::size_t>(salvo % seat_count))});
  }
};
TW_REGISTER(Goal)

}  // namespace platformer
