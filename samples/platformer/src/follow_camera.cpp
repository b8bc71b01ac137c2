#include "follow_camera.hpp"

#include <tickwork/physics/physics_3d.hpp>

namespace platformer {
namespace {

constexpr tw::Vec3 eye_level{0, 1.5F, 0};

}  // namespace

void FollowCamera::init(tw::Entity /*camera*/) {
  focus = game().seat(seat).hero.position_3d() + eye_level;
}

void FollowCamera::orbit() {
  const tw::Controls controls = tw::controls(seat);
  tw::Vec2 turn = controls.stick("look_x", "look_y") * 0.04F;
  if (controls.held("drag_camera")) turn += controls.motion() * 0.005F;
  yaw = tw::wrap_angle(yaw - turn.x);
  pitch = tw::clamp(pitch + (turn.y * 0.6F), -0.05F, 1.2F);
}

void FollowCamera::follow(tw::Entity hero) {
  const tw::Vec3 target = hero.position_3d() + eye_level;
  // It hardly rises with a jump, so that the place to land on stays in sight.
  const bool jumping = !hero.read(tw::builtin::character_3d).on_ground && target.y > focus.y &&
                       target.y < focus.y + 2.5F;
  focus += level(target - focus) * 0.14F;
  focus.y = tw::lerp(focus.y, tw::max(target.y, abyss / 3), jumping ? 0.02F : 0.09F);
}

void FollowCamera::late_update(tw::Entity camera) {
  const tw::Entity hero = game().seat(seat).hero;
  if (game().screen == Screen::playing) orbit();
  if (game().screen == Screen::won) {
    yaw = tw::wrap_angle(yaw + 0.003F);
    pitch = tw::lerp(pitch, 0.18F, 0.03F);
  }
  follow(hero);

  const tw::Quat rotation = tw::Quat::from_euler({-pitch, yaw, 0});
  const tw::Vec3 back = rotation * tw::Vec3{0, 0, 1};
  const tw::Hit3D wall =
      tw::cast_ray_3d(focus, focus + (back * full_distance), {.layers = layers::opaque});
  const float room = wall ? tw::max((wall.fraction * full_distance) - 0.5F, 1.2F) : full_distance;
  distance = tw::lerp(distance, room, room < distance ? 0.4F : 0.04F);
  camera.set_position_3d(focus + (back * distance));
  camera.set_rotation_3d(rotation);
}

}  // namespace platformer
