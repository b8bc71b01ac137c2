#include <tickwork/physics/physics_3d.hpp>

#include "game.hpp"

namespace platformer {

/// Carries a platform to and fro, and rests at each end.
struct Shuttle : tw::Behaviour<Shuttle> {
  tw::Vec3 travel{0, 0, -6};
  int round_trip_ticks = 420;
  tw::Vec3 home;
  int age_ticks = 0;
  TW_FIELDS(travel, round_trip_ticks, home, age_ticks)

  void init(tw::Entity platform) { home = platform.position_3d(); }
  void update(tw::Entity platform) {
    age_ticks = (age_ticks + 1) % round_trip_ticks;
    const float lap = static_cast<float>(age_ticks) / static_cast<float>(round_trip_ticks);
    platform.set_position_3d(home +
                             (travel * tw::smoothstep(0.12F, 0.88F, 1 - tw::abs((2 * lap) - 1))));
  }
};
TW_REGISTER(Shuttle)

/// A crate that is pushed over the edge drops back in where it began, as the way on may need it.
struct ComesBack : tw::Behaviour<ComesBack> {
  tw::Vec3 home;
  TW_FIELDS(home)

  void init(tw::Entity crate) { home = crate.position_3d(); }
  void update(tw::Entity crate) const {
    if (crate.position_3d().y > abyss) return;
    crate.teleport_3d(home + tw::Vec3{0, 5, 0});
    crate.set_rotation_3d({});
    tw::Body3D& body = crate.get(tw::builtin::body_3d);
    body.velocity = {};
    body.angular_velocity = {};
  }
};
TW_REGISTER(ComesBack)

}  // namespace platformer
