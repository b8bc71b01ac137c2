#include "hero.hpp"

#include <optional>

#include <tickwork/effects/sound.hpp>

#include "body.hpp"
#include "effects.hpp"
#include "keys.hpp"
#include "match.hpp"
#include "room.hpp"
#include "shot.hpp"

namespace arena {

struct Hero : tw::Process<Hero> {
  struct Fighting : State {
    void trans(Hero& self) {
      const tw::Entity hero = self.entity();
      const tw::Vec2 course = self.controls().stick("move_x", "move_y");
      const bool moving = course != tw::Vec2{};
      hero.move_by(course * hero.read(keys::speed));
      hero.play(moving ? tw::Name("run") : "idle");

      Gear& gear = self.gear();
      if (moving && gear.reload_ticks == 0) gear.aim = tw::normalize(course);
      if (const std::optional<tw::Vec2> aim = self.own_aim()) {
        self.fire(*aim, 8);
      } else if (self.pulls("fire")) {
        self.fire(self.automatic_aim(), 11);  // Slower, so that aiming is worth the trouble.
      }
      face(hero, gear.aim);

      if (self.controls().pressed("dash") && gear.dash_ticks == 0) {
        self.go_later<Dashing>(moving ? tw::normalize(course) : gear.aim);
      }
    }
  };

  struct Dashing : State {
    tw::Vec2 heading;
    int step = 0;
    TW_FIELDS(heading, step)

    void enter(Hero& self, tw::Vec2 towards) {
      heading = towards;
      self.entity().play("dash");
      tw::play_sound("sounds/dash", {.from = self.entity()});
    }
    tw::Task code(Hero& self) {
      TW_RESUMABLE {
        self.gear().dash_ticks = Gear::dash_recovery_ticks;
        for (step = 0; step < 12; ++step) {
          if (step % 2 == 0) self.show_here(EffectKind::afterimage, heading);
          walk(self.entity(), heading * 5.5F);
          TW_WAIT("dash", tw::next_tick());
        }
        co_await self.go<Fighting>();
      }
    }
  };

  struct Down : State {
    void enter(Hero& self) {
      self.entity().play("down");
      self.entity().remove(tags::standing);
      self.gear() = {};
    }
    void trans(Hero& self) {
      int& helped_ticks = self.gear().helped_ticks;
      helped_ticks = closest_hero(self.entity().position(), 22) ? helped_ticks + 1 : 0;
      if (helped_ticks == Gear::revival_ticks) self.on_event(Heal{.amount = 2});
    }
    void exit(Hero& self) {
      self.entity().add(tags::standing);
      self.gear() = {.grace_ticks = 120};
      self.show_here(EffectKind::sparkle);
    }
  };

  void init() { go_later<Fighting>(); }

  bool on_event(const Hit& hit) {
    if (!in_state<Fighting>() || gear().grace_ticks > 0 || gear().shield_ticks > 0) return false;
    gear().grace_ticks = 90;
    match().score.streak = 0;
    show_here(EffectKind::wound, tw::normalize(hit.shove));
    // Throws off a crowd, so that there is a way out of it.
    strike_area({.center = entity().position(), .radius = 36, .layers = sides::enemies}, 0, 6);
    // Whatever the blow, it costs one heart.
    if (suffer(entity(), {.damage = 1, .shove = hit.shove})) go_later<Down>();
    return true;
  }

  bool on_event(const Heal& heal) {
    Health& health = entity().get(keys::health);
    health.left = tw::min(health.left + heal.amount, health.full);
    if (in_state<Down>()) go_later<Fighting>();
    return true;
  }

  void late_update() const {
    Gear& timers = gear();
    for (int* ticks : {&timers.reload_ticks, &timers.dash_ticks, &timers.grace_ticks,
                       &timers.spread_ticks, &timers.rapid_ticks, &timers.shield_ticks}) {
      *ticks = tw::max(*ticks - 1, 0);
    }
    entity().sprite().tint.a = timers.grace_ticks % 8 < 4 ? 1 : 0.4F;
  }

  [[nodiscard]] int seat() const { return entity().read(keys::seat); }
  [[nodiscard]] Gear& gear() const { return entity().get(keys::gear); }
  [[nodiscard]] tw::Controls controls() const { return tw::controls(seat()); }

  /// A tap can be over before the tick starts, and then shows only as a press.
  [[nodiscard]] bool pulls(tw::Name trigger) const {
    return controls().held(trigger) || controls().pressed(trigger);
  }

  [[nodiscard]] std::optional<tw::Vec2> own_aim() const {
    const tw::Vec2 stick = controls().stick("aim_x", "aim_y");
    if (tw::length(stick) > 0.4F) return tw::normalize(stick);
    if (!pulls("fire_at_pointer")) return std::nullopt;
    return tw::normalize(controls().pointer() - shot_lift - entity().position());
  }

  [[nodiscard]] tw::Vec2 automatic_aim() const {
    const tw::Entity enemy =
        tw::find_closest({.center = entity().position(), .layers = sides::enemies});
    return enemy ? direction_to(entity(), enemy) : gear().aim;
  }

  void fire(tw::Vec2 aim, int reload_ticks) const {
    Gear& weapon = gear();
    if (aim != tw::Vec2{}) weapon.aim = aim;
    if (weapon.reload_ticks > 0) return;
    weapon.reload_ticks = weapon.rapid_ticks > 0 ? reload_ticks / 2 : reload_ticks;

    const tw::Vec2 here = entity().position();
    show({.kind = EffectKind::muzzle,
          .position = here + (weapon.aim * 22),
          .direction = weapon.aim,
          .seat = seat()});
    const int side_bolts = weapon.spread_ticks > 0 ? 1 : 0;
    for (int index = -side_bolts; index <= side_bolts; ++index) {
      const float angle = tw::angle_of(weapon.aim) + (static_cast<float>(index) * 0.18F);
      const tw::Entity bolt = shoot("prefabs/bolt", here + (weapon.aim * 8), tw::from_angle(angle));
      bolt.add(keys::seat, seat());
      bolt.set_rotation(angle);
      bolt.sprite().sheet = hero_sheet(seat());
      bolt.sprite().offset = tw::rotate(shot_lift, -angle);
    }
  }

  void show_here(EffectKind kind, tw::Vec2 direction = {}) const {
    show({.kind = kind, .position = entity().position(), .direction = direction, .seat = seat()});
  }
};

bool pressed_to_go_on(int seat) {
  const tw::Controls player = tw::controls(seat);
  return player.pressed("fire") || player.pressed("fire_at_pointer") || player.pressed("confirm");
}

void seat_players() {
  for (int index = 0; index < seat_count; ++index) {
    Seat& seat = match().seat(index);
    seat.taken = seat.taken || pressed_to_go_on(index);
    if (!seat.taken || seat.hero) continue;
    seat.hero = tw::spawn_prefab("prefabs/hero", {.position = start_position(index)});
    seat.hero.add(keys::seat, index);
    seat.hero.add(keys::gear);
    seat.hero.sprite().sheet = hero_sheet(index);
    show({.kind = EffectKind::sparkle, .position = start_position(index)});
  }
}

}  // namespace arena
