// Push the crates, ride the lift and collect the gems. Hold R to take back a fall.

#include <project_keys.hpp>

#include <tickwork/physics/physics_3d.hpp>
#include <tickwork/tickwork.hpp>

// [hero]
struct Hero : tw::Process<Hero> {
  float speed = 6;
  float jump_speed = 8.5F;
  TW_FIELDS(speed, jump_speed)

  struct Running : State {
    void trans(Hero& self) {
      const tw::Entity hero = self.entity();
      tw::Character3D& character = hero.get(tw::builtin::character_3d);
      const tw::Vec2 stick = tw::controls(0).stick("move_x", "move_y");
      const tw::Vec3 course{stick.x, 0, stick.y};
      character.walk(course * self.speed, character.on_ground ? 50 : 20);
      if (tw::controls(0).pressed("jump")) character.jump(self.jump_speed);

      if (course != tw::Vec3{}) {
        hero.set_rotation_3d(tw::slerp(hero.rotation_3d(), tw::Quat::looking(-course), 0.25F));
      }
      if (hero.position_3d().y < -15) hero.teleport_3d({0, 3, 4});
    }
  };

  void init() { go_later<Running>(); }

  bool on_event(const tw::TriggerEntered& entry) {
    ++entity().get(keys::gems);
    entry.trigger.kill();
    return true;
  }
};
// [/hero]

// [lift]
/// Moving the entity of a kinematic body carries whatever stands on it.
struct Shuttle : tw::Behaviour<Shuttle> {
  tw::Vec3 start;
  tw::Vec3 travel;
  int period_ticks = 360;
  int age_ticks = 0;
  TW_FIELDS(start, travel, period_ticks, age_ticks)

  void init(tw::Entity lift) { start = lift.position_3d(); }
  void update(tw::Entity lift) {
    age_ticks = (age_ticks + 1) % period_ticks;
    const float turn = static_cast<float>(age_ticks) / static_cast<float>(period_ticks);
    lift.set_position_3d(start + (travel * ((1 - tw::cos(turn * tw::tau)) / 2)));
  }
};
TW_REGISTER(Shuttle)
// [/lift]

struct Follow : tw::Behaviour<Follow> {
  tw::Entity target;
  tw::Vec3 offset{0, 5, 9};
  TW_FIELDS(target, offset)

  void init(tw::Entity camera) const {
    camera.set_position_3d(target.position_3d() + offset);
    camera.set_rotation_3d(tw::Quat::looking(tw::Vec3{0, 1.6F, 0} - offset));
  }
  // The late pass comes after physics has moved the target.
  void late_update(tw::Entity camera) const {
    if (!target) return;
    camera.set_position_3d(tw::lerp(camera.position_3d(), target.position_3d() + offset, 0.1F));
  }
};
TW_REGISTER(Follow)
