#pragma once

#include "game.hpp"

namespace platformer {

/// Orbits one player's hero, and comes closer when something is in the way.
struct FollowCamera : tw::Behaviour<FollowCamera> {
  static constexpr float full_distance = 8.5F;

  int seat = 0;
  float yaw = 0;  ///< At 0 it looks along -z.
  float pitch = 0.32F;
  float distance = full_distance;
  tw::Vec3 focus;
  TW_FIELDS(seat, yaw, pitch, distance, focus)

  void init(tw::Entity camera);
  void late_update(tw::Entity camera);

private:
  void orbit();
  void follow(tw::Entity hero);
};

}  // namespace platformer
