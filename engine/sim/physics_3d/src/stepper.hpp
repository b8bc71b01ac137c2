#pragma once

#include "bullet.hpp"

namespace tw::detail::bullet {

/// Bullet's world, stepped in our way.
class Stepper final : public btDiscreteDynamicsWorld {
public:
  Stepper(btDispatcher* dispatcher, btDbvtBroadphase* bodies, btConstraintSolver* solver,
          btCollisionConfiguration* configuration);

  void advance(float seconds);

  Vector<Body*> fast_bodies;
  int one_way_count = 0;
  int kinematic_count = 0;

private:
  void performDiscreteCollisionDetection() override;
  void createPredictiveContacts(btScalar /*seconds*/) override {}
  void let_through(btPersistentManifold& manifold) const;
  void stop_at_first_hit(Body& fast) const;

  const btDbvtBroadphase& bodies_;
};

}  // namespace tw::detail::bullet
