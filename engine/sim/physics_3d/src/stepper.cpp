#include "stepper.hpp"

#include <tickwork/physics/sweep.hpp>

namespace tw::detail::bullet {
namespace {

btVector3 limited(const btVector3& value, float most) {
  return value.length2() > most * most ? value.normalized() * most : value;
}

}  // namespace

Stepper::Stepper(btDispatcher* dispatcher, btDbvtBroadphase* bodies, btConstraintSolver* solver,
                 btCollisionConfiguration* configuration)
    : btDiscreteDynamicsWorld(dispatcher, bodies, solver, configuration), bodies_(*bodies) {
  setForceUpdateAllAabbs(false);
  getDispatchInfo().m_useContinuous = false;
  getSolverInfo().m_restitutionVelocityThreshold = 1;
}

void Stepper::advance(float seconds) {
  for (Body* fast : fast_bodies) fast->start = fast->rigid.getCenterOfMassPosition();
  applyGravity();
  internalSingleStepSimulation(seconds);
  // Here and not before the next step, so that searches between the two find each body.
  for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
    btRigidBody& rigid = *m_nonStaticRigidBodies[index];
    rigid.clearForces();
    if (!rigid.isActive() || rigid.isKinematicObject()) continue;
    rigid.setLinearVelocity(limited(rigid.getLinearVelocity(), 500));
    rigid.setAngularVelocity(limited(rigid.getAngularVelocity(), 1000));
    updateSingleAabb(&rigid);
  }
  for (Body* fast : fast_bodies) {
    stop_at_first_hit(*fast);
    updateSingleAabb(&fast->rigid);
  }
}

void Stepper::performDiscreteCollisionDetection() {
  computeOverlappingPairs();
  m_dispatcher1->dispatchAllCollisionPairs(getPairCache(), getDispatchInfo(), m_dispatcher1);
  if (one_way_count + kinematic_count == 0) return;
  for (int index = 0; index < m_dispatcher1->getNumManifolds(); ++index) {
    let_through(*m_dispatcher1->getManifoldByIndexInternal(index));
  }
}

void Stepper::let_through(btPersistentManifold& manifold) const {
  const Body& a = body_of(manifold.getBody0());
  const Body& b = body_of(manifold.getBody1());
  if (a.tag.rides_with(b.tag)) manifold.clearManifold();
  if (!a.tag.one_way && !b.tag.one_way) return;
  // A point's normal is from b towards a.
  const float way = b.tag.one_way ? 1 : -1;
  const float fall = way * (b.rigid.getLinearVelocity().y() - a.rigid.getLinearVelocity().y()) *
                     getSolverInfo().m_timeStep;
  for (int index = 0; index < manifold.getNumContacts(); ++index) {
    const btManifoldPoint& point = manifold.getContactPoint(index);
    if (!one_way_holds(way * point.m_normalWorldOnB.y(), -point.getDistance(), fall)) {
      return manifold.clearManifold();
    }
  }
}

/// Sweeps a ball from inside each of its shapes. It keeps its velocity and ends a little inside
/// what it met, so the next step finds an ordinary contact, with its bounce and its message.
void Stepper::stop_at_first_hit(Body& fast) const {
  btTransform place = fast.rigid.getWorldTransform();
  const Vec3 move = from_bullet(place.getOrigin() - fast.start);
  place.setOrigin(fast.start);
  const auto solid = [&](const BodyTag& tag) { return &tag != &fast.tag && tag.can_hit(fast.tag); };
  const auto is_tied_to = [&](const BodyTag& tag) {
    for (int index = 0; index < fast.rigid.getNumConstraintRefs(); ++index) {
      const btTypedConstraint* tie = fast.rigid.getConstraintRef(index);
      for (const btRigidBody* end : {&tie->getRigidBodyA(), &tie->getRigidBodyB()}) {
        if (end->getUserPointer() != nullptr && &body_of(end).tag == &tag) return true;
      }
    }
    return false;
  };
  float fraction = 1;
  for (const Child& child : fast.shapes.children) {
    if (length(move) < child.inner_radius) continue;
    const float clearance = child.inner_radius / 10;
    const btSphereShape ball(child.inner_radius);
    visit_pieces(bodies_, ball, place * child.place, move, clearance, solid,
                 [&](const Piece<Space3D>& piece) {
                   const Stop<Space3D> stop = sweep(piece, move, clearance, fraction);
                   // What it touched from the start is the solver's to deal with.
                   if (!stop || stop.fraction == 0 || is_tied_to(piece.tag)) return;
                   if (!piece.one_way || one_way_holds(stop.gap.normal.y, 0, 0))
                     fraction = stop.fraction;
                 });
  }
  if (fraction == 1) return;
  place.getOrigin() += to_bullet(move * fraction);
  fast.rigid.setCenterOfMassTransform(place);
}

}  // namespace tw::detail::bullet
