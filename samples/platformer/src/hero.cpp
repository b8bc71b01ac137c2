#include "hero.hpp"

#include <tickwork/animation/animator.hpp>
#include <tickwork/effects/sound.hpp>
#include <tickwork/particles/particles.hpp>
#include <tickwork/physics/physics_3d.hpp>
#include <tickwork/scenery/scenery.hpp>

#include "follow_camera.hpp"

namespace platformer {
namespace {

constexpr float run_speed = 6.5F;
constexpr float jump_speed = 10.5F;
constexpr float flip_speed = 9;
/// A jump that is pressed this early still happens on landing.
constexpr int jump_memory_ticks = 6;
constexpr int mercy_ticks = 90;

tw::Vec3 starting_place(int seat) {
  constexpr std::array<float, seat_count> offsets{0, 1.1F, -1.1F, 2.2F};
  return game().checkpoint + tw::Vec3{offsets.at(static_cast<std::size_t>(seat)), 0.05F, 0};
}

}  // namespace

struct Hero : tw::Process<Hero> {
  struct Args {
    int seat = 0;
    TW_FIELDS(seat)
  };

  int seat = 0;
  int jump_wish_ticks = 0;
  int safe_ticks = 0;
  bool can_flip = false;
  bool jump_held = false;  ///< Letting go then cuts the jump short.
  TW_FIELDS(seat, jump_wish_ticks, safe_ticks, can_flip, jump_held)

  struct Waiting : State {
    void trans(Hero& self) {
      if (game().screen == Screen::playing) self.go_later<Running>();
    }
  };

  struct Running : State {
    void enter(Hero& self) {
      tw::play_clip(self.entity(), "move", {.fade_seconds = 0.1F});
      self.can_flip = true;
    }
    void trans(Hero& self) {
      self.steer(55);
      tw::set_blend(self.entity(), "move", tw::length(level(self.body().velocity)));
      if (self.try_jump() || self.body().air_ticks > 6) self.go_later<Flying>();
    }
  };

  struct Flying : State {
    void trans(Hero& self) {
      self.steer(26);
      tw::Character3D& body = self.body();
      if (body.on_ground && body.velocity.y <= 0) return self.land();
      if (self.jump_held && !tw::controls(self.seat).held("jump")) {
        self.jump_held = false;
        if (body.velocity.y > 0) body.velocity.y *= 0.5F;
      }
      if (self.can_flip && self.jump_wish_ticks == jump_memory_ticks) self.flip();
      if (body.velocity.y < -4.5F) tw::play_clip(self.entity(), "fall", {.fade_seconds = 0.2F});
    }
  };

  struct Reeling : State {
    void enter(Hero& self, tw::Vec3 from) {
      const tw::Vec3 away = tw::normalize(level(self.entity().position_3d() - from));
      self.body().velocity = (away * 4) + tw::Vec3{0, 7, 0};
      turn_towards(self.entity(), -away, 1);
      tw::restart_clip(self.entity(), "hurt", {.fade_seconds = 0.05F, .loops = false});
    }
    tw::Task code(Hero& self) {
      TW_RESUMABLE {
        TW_WAIT("reel", tw::clip_end(self.entity(), "hurt"));
        if (game().seat(self.seat).hearts == 0) self.return_to_checkpoint();
        co_await self.go<Flying>();
      }
    }
  };

  struct Cheering : State {
    void enter(Hero& self) { tw::play_clip(self.entity(), "cheer"); }
    void trans(Hero& self) {
      self.body().walk({}, 40);
      const tw::Vec3 lens = game().seat(self.seat).camera.position_3d();
      turn_towards(self.entity(), lens - self.entity().position_3d(), 0.1F);
    }
  };

  void init(const Args& arguments) {
    seat = arguments.seat;
    go_later<Waiting>();
  }

  void late_update() {
    if (safe_ticks > 0) --safe_ticks;
    entity().get(tw::builtin::model).material.emissive =
        tw::Color::rgb(safe_ticks % 12 < 6 ? 0x000000 : 0xb05050);
    if (game().screen == Screen::won && !in_state<Cheering>()) go_later<Cheering>();
    if (entity().position_3d().y > abyss) return;
    lose_heart();
    return_to_checkpoint();
  }

  bool on_event(const Hit& hit) {
    if (safe_ticks > 0 || in_state<Cheering>()) return true;
    lose_heart();
    tw::burst("fx/pop", {.at_3d = entity().position_3d() + tw::Vec3{0, 1, 0}, .scale = 0.7F});
    go_later<Reeling>(hit.from);
    return true;
  }

  bool on_event(const Launch& launch) {
    body().velocity.y = launch.speed;
    if (!in_state<Running>() && !in_state<Flying>()) return true;
    can_flip = true;
    jump_held = false;
    tw::restart_clip(entity(), "jump", {.fade_seconds = 0.05F, .loops = false});
    go_later<Flying>();
    return true;
  }

  bool on_event(const tw::TriggerEntered& entered) {
    if (!entered.trigger.has(tags::coin)) return false;
    Seat& own = game().seat(seat);
    ++own.coins;
    own.last_coin_tick = tw::current_tick();
    const tw::Vec3 place = entered.trigger.position_3d();
    tw::burst("fx/sparkle", {.at_3d = place});
    tw::play_sound("sounds/coin", {.pitch_spread = 0.04F, .at_3d = place});
    entered.trigger.kill();
    return true;
  }

  /// The clips say when a foot lands: see art/fox.glb.import.json.
  bool on_event(const tw::AnimationEvent& event) {
    if (event.name != "step" || !body().on_ground) return false;
    tw::play_sound("sounds/step", {.pitch_spread = 0.2F, .from = entity()});
    if (event.clip == "run")
      tw::burst("fx/dust", {.from = entity(), .scale = 0.7F, .amount = 0.3F});
    return true;
  }

private:
  tw::Character3D& body() { return entity().get(tw::builtin::character_3d); }

  void steer(float acceleration) {
    const tw::Controls controls = tw::controls(seat);
    const tw::Vec2 stick = controls.stick("move_x", "move_y");
    const float yaw = game().seat(seat).camera.behaviour<FollowCamera>()->yaw;
    const tw::Vec3 way = yawed(yaw) * tw::Vec3{stick.x, 0, stick.y};
    body().walk(way * run_speed, acceleration);
    turn_towards(entity(), way, 0.25F);
    jump_wish_ticks =
        controls.pressed("jump") ? jump_memory_ticks : tw::max(jump_wish_ticks - 1, 0);
  }

  bool try_jump() {
    if (jump_wish_ticks == 0 || !body().jump(jump_speed)) return false;
    leap("jump", 1);
    return true;
  }

  void flip() {
    can_flip = false;
    body().velocity.y = tw::max(body().velocity.y, flip_speed);
    leap("flip", 1.35F);
  }

  void leap(tw::Name clip, float pitch) {
    jump_wish_ticks = 0;
    jump_held = true;
    tw::restart_clip(entity(), clip, {.fade_seconds = 0.05F, .loops = false});
    tw::play_sound("sounds/jump", {.pitch = pitch, .from = entity()});
    tw::burst("fx/dust", {.from = entity()});
  }

  void land() {
    tw::restart_clip(entity(), "land", {.fade_seconds = 0, .loops = false, .layer = "squash"});
    tw::stop_clip(entity(), "squash", 0.4F);
    tw::play_sound("sounds/step", {.volume = 2, .pitch = 0.7F, .from = entity()});
    tw::burst("fx/dust", {.from = entity()});
    go_later<Running>();
  }

  void lose_heart() {
    int& hearts = game().seat(seat).hearts;
    hearts = tw::max(hearts - 1, 0);
    safe_ticks = mercy_ticks;
    tw::play_sound("sounds/hurt", {.from = entity()});
  }

  void return_to_checkpoint() {
    Seat& own = game().seat(seat);
    if (own.hearts == 0) own.hearts = full_hearts;
    entity().teleport_3d(starting_place(seat) + tw::Vec3{0, 1, 0});
    body().velocity = {};
    tw::burst("fx/sparkle", {.from = entity(), .scale = 1.5F, .amount = 2});
  }
};

void seat_player(int seat) {
  const tw::Entity hero = tw::spawn_prefab("prefabs/fox", {.position_3d = starting_place(seat)});
  hero.start<Hero>({.seat = seat});
  hero.slot("neck").get(tw::builtin::model).tint = seat_colors.at(static_cast<std::size_t>(seat));
  Seat& own = game().seat(seat);
  own.hero = hero;
  own.hearts = full_hearts;
  own.camera = tw::create_entity({.name = "camera"});
  FollowCamera follow;
  follow.seat = seat;
  own.camera.add_behaviour(follow).late_update(own.camera);
}

}  // namespace platformer
