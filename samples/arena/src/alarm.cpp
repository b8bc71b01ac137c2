#include "effects.hpp"
#include "enemy.hpp"
#include "props.hpp"

namespace arena {

/// Runs at a hero, rings and blows up. Shot down early, it takes only other enemies with it.
struct Alarm : tw::Process<Alarm> {
  static constexpr float blast_radius = 44;
  static constexpr int fuse_ticks = 38;

  struct Running : State {
    void trans(Alarm& self) {
      chase(self.entity());
      if (closest_hero(self.entity().position(), 26)) self.go_later<Ringing>();
    }
  };

  struct Ringing : State {
    tw::Task code(Alarm& self) {
      TW_RESUMABLE {
        self.entity().play("wind_up");
        warn(self.entity(),
             {.target = self.entity().position(), .radius = blast_radius, .ticks = fuse_ticks});
        TW_WAIT("fuse", tw::ticks(fuse_ticks));
        self.blow_up(self.entity().read(keys::warning).target, sides::heroes | sides::enemies);
        self.entity().kill();
      }
    }
  };

  /// The short delay makes a chain of them go off one after another.
  struct Broken : State {
    tw::Task code(Alarm& self) {
      TW_RESUMABLE {
        TW_WAIT("rattle", tw::ticks(5));
        self.blow_up(self.entity().position(), sides::enemies);
        scrap(self.entity());
      }
    }
    bool on_event(Alarm& /*self*/, const Hit& /*hit*/) { return true; }
  };

  void init() { go_later<Running>(); }
  bool on_event(const Hit& hit) {
    if (suffer(entity(), hit)) go_later<Broken>();
    return true;
  }

  void blow_up(tw::Vec2 center, std::uint32_t victims) {
    show({.kind = EffectKind::blast, .position = center});
    strike_area(
        {.center = center, .radius = blast_radius - 4, .layers = victims, .ignore = entity()}, 5,
        5);
    blast_props(center, blast_radius * 1.5F, 3);
  }
};

}  // namespace arena
