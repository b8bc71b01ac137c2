#include <memory>

#include "stepper.hpp"

namespace tw::detail::bullet {
namespace {

btDefaultCollisionConstructionInfo small_pools() {
  // Each would otherwise put megabytes in every snapshot. Beyond them Bullet allocates as it goes.
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = 16;
  info.m_defaultMaxCollisionAlgorithmPoolSize = 16;
  return info;
}

struct PairFilter final : btOverlapFilterCallback {
  bool needBroadphaseCollision(btBroadphaseProxy* one, btBroadphaseProxy* other) const override {
    return body_of(one).tag.can_hit(body_of(other).tag);
  }
};

Body& opened(SolverBody* body) { return *static_cast<Body*>(body); }
const Body& opened(const SolverBody* body) { return *static_cast<const Body*>(body); }

class BulletSolver final : public Solver<Space3D> {
public:
  BulletSolver() { bodies_.getOverlappingPairCache()->setOverlapFilterCallback(&filter_); }

  void destroy() override { world_delete(this); }

  void configure(const PhysicsSettings3D& settings) override {
    world_.getSolverInfo().m_numIterations = settings.iterations;
    if (std::exchange(gravity_, settings.gravity) == settings.gravity) return;
    for (int index = 0; index < world_.getNumCollisionObjects(); ++index) {
      Body& body = body_of(world_.getCollisionObjectArray()[index]);
      body.rigid.setGravity(to_bullet(gravity_ * body.gravity_scale));
      body.rigid.activate();
    }
  }

  void step(float seconds) override { world_.advance(seconds); }

  SolverBody* add(const BodyTag& tag, const Body3D& body, std::span<const Part3D> parts,
                  const Pose<Space3D>& pose) override {
    Body* made = world_new<Body>(tag, parts, body);
    made->rigid.setCenterOfMassTransform(to_bullet(pose.position, pose.rotation) *
                                         made->shapes.frame);
    world_.addRigidBody(&made->rigid, 1, -1);
    world_.updateSingleAabb(&made->rigid);
    count(tag, 1);
    return made;
  }

  void remove(SolverBody* handle) override {
    Body& body = opened(handle);
    if (body.fast) std::erase(world_.fast_bodies, &body);
    count(body.tag, -1);
    world_.removeRigidBody(&body.rigid);
    world_delete(&body);
  }

  void tune(SolverBody* handle, const Body3D& tuning) override {
    Body& body = opened(handle);
    // Bullet multiplies two frictions. This makes that their geometric mean, as it is in 2D.
    body.rigid.setFriction(tw::sqrt(tuning.friction));
    body.rigid.setRestitution(tuning.bounce);
    if (body.tag.kind != BodyKind::dynamic) return;
    body.rigid.setDamping(tuning.linear_damping, tuning.angular_damping);
    body.gravity_scale = tuning.gravity_scale;
    body.rigid.setGravity(to_bullet(gravity_ * body.gravity_scale));
    body.can_sleep = tuning.can_sleep;
    if (std::exchange(body.fast, tuning.fast) == tuning.fast) return;
    std::erase(world_.fast_bodies, &body);
    if (body.fast) world_.fast_bodies.push_back(&body);
  }

  void place(SolverBody* handle, const Pose<Space3D>& pose) override {
    Body& body = opened(handle);
    body.rigid.setCenterOfMassTransform(to_bullet(pose.position, pose.rotation) *
                                        body.shapes.frame);
    world_.updateSingleAabb(&body.rigid);
  }

  void wake_around(SolverBody* handle) override {
    const Body& body = opened(handle);
    const btBroadphaseProxy& box = *body.rigid.getBroadphaseHandle();
    const Path around{(box.m_aabbMin + box.m_aabbMax) / 2, (box.m_aabbMax - box.m_aabbMin) / 2,
                      btVector3(0, 0, 0)};
    visit_bodies(bodies_, around, [&](const Body& near) {
      if (&near == &body || near.tag.can_hit(body.tag)) near.rigid.activate();
    });
  }

  void set_motion(SolverBody* handle, Vec3 velocity, Vec3 spin, bool asleep) override {
    Body& body = opened(handle);
    const bool is_kinematic = body.tag.kind == BodyKind::kinematic;
    // The velocity of a kinematic body is that of its entity's origin.
    const btVector3 arm = body.rigid.getWorldTransform().getBasis() * -body.unframe.getOrigin();
    if (is_kinematic) velocity += cross(spin, from_bullet(arm));
    body.rigid.setLinearVelocity(to_bullet(velocity));
    body.rigid.setAngularVelocity(to_bullet(spin));
    const int awake = body.can_sleep && !is_kinematic ? ACTIVE_TAG : DISABLE_DEACTIVATION;
    body.rigid.forceActivationState(asleep ? ISLAND_SLEEPING : awake);
    body.rigid.setDeactivationTime(0);
  }

  void push(SolverBody* handle, Vec3 force, Vec3 torque, float seconds) override {
    btRigidBody& rigid = opened(handle).rigid;
    rigid.activate();
    rigid.applyCentralForce(to_bullet(force));
    // Bullet's friction overlooks a torque, and would let the body creep.
    rigid.applyTorqueImpulse(to_bullet(torque * seconds));
  }

  [[nodiscard]] bool asleep(const SolverBody* handle) const override {
    return opened(handle).rigid.getActivationState() == ISLAND_SLEEPING;
  }

  [[nodiscard]] Motion<Space3D> motion(const SolverBody* handle) const override {
    const Body& body = opened(handle);
    const btTransform pose = body.rigid.getWorldTransform() * body.unframe;
    const btQuaternion turn = pose.getRotation();
    return {{from_bullet(pose.getOrigin()), {turn.x(), turn.y(), turn.z(), turn.w()}},
            from_bullet(body.rigid.getLinearVelocity()),
            from_bullet(body.rigid.getAngularVelocity())};
  }

  [[nodiscard]] Vec3 center_of_mass(const SolverBody* handle) const override {
    return from_bullet(opened(handle).rigid.getCenterOfMassPosition());
  }

  [[nodiscard]] Vec3 spin_from(const SolverBody* handle, Vec3 angular_impulse) const override {
    return from_bullet(opened(handle).rigid.getInvInertiaTensorWorld() *
                       to_bullet(angular_impulse));
  }

  SolverJoint* add(const Joint3D& joint, SolverBody* handle, SolverBody* other_handle) override {
    Body& body = opened(handle);
    btRigidBody& other = other_handle != nullptr ? opened(other_handle).rigid : anchor_;
    btTransform other_frame = to_bullet(joint.rest.other_anchor, joint.rest.other_rotation);
    if (other_handle != nullptr) other_frame = opened(other_handle).unframe * other_frame;
    auto* made = world_new<Joint>();
    made->kind = joint.kind;
    made->feedback.m_appliedForceBodyB.setZero();
    const btTransform frame = body.unframe * to_bullet(joint.rest.anchor, joint.rest.rotation);
    made->constraint = make_constraint(joint, body.rigid, frame, other, other_frame);
    made->constraint->setJointFeedback(&made->feedback);
    // Bullet starts each step's joints from nothing, so they need more rounds than contacts do.
    made->constraint->setOverrideNumSolverIterations(5 * world_.getSolverInfo().m_numIterations);
    world_.addConstraint(made->constraint, !joint.collide);
    if (!joint.collide && other_handle != nullptr) forget_contacts(body.rigid, other);
    return made;
  }

  void remove(SolverJoint* handle) override {
    auto* joint = static_cast<Joint*>(handle);
    wake_ends(*joint);
    world_.removeConstraint(joint->constraint);
    delete joint->constraint;
    world_delete(joint);
  }

  void drive(SolverJoint* handle, float speed, float force) override {
    drive_motor(*static_cast<Joint*>(handle), speed, force);
    wake_ends(*static_cast<Joint*>(handle));
  }

  [[nodiscard]] float strain(const SolverJoint* handle, float /*seconds*/) const override {
    return static_cast<const Joint*>(handle)->feedback.m_appliedForceBodyB.length();
  }

  void visit_contacts(ContactVisit visit) const override {
    for (int index = 0; index < dispatcher_.getNumManifolds(); ++index) {
      const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(index);
      const BodyTag& a = body_of(manifold.getBody0()).tag;
      const BodyTag& b = body_of(manifold.getBody1()).tag;
      if (manifold.getNumContacts() == 0 || (!a.reports && !b.reports)) continue;
      btVector3 sum(0, 0, 0);
      const btManifoldPoint* deepest = &manifold.getContactPoint(0);
      for (int at = 0; at < manifold.getNumContacts(); ++at) {
        const btManifoldPoint& point = manifold.getContactPoint(at);
        sum += point.getPositionWorldOnB();
        if (point.getDistance() < deepest->getDistance()) deepest = &point;
      }
      if (deepest->getDistance() > 0.02F && deepest->getAppliedImpulse() == 0) continue;
      visit(a, b, from_bullet(sum / static_cast<float>(manifold.getNumContacts())),
            from_bullet(deepest->m_normalWorldOnB));
    }
  }

  [[nodiscard]] Hit3D cast_ray(Vec3 from, Vec3 to, TagTest wanted) const override {
    return bullet::cast_ray(bodies_, from, to, wanted);
  }

  void visit_pieces(const Part3D& probe, const Pose<Space3D>& pose, Vec3 move, float margin,
                    TagTest wanted, FunctionRef<void(const Piece<Space3D>&)> visit) const override {
    const std::unique_ptr<btConvexShape> shape(make_convex(probe));
    const btTransform place =
        to_bullet(pose.position, pose.rotation) * to_bullet(probe.position, probe.rotation);
    bullet::visit_pieces(bodies_, *shape, place, move, margin, wanted, visit);
  }

private:
  void count(const BodyTag& tag, int change) {
    if (tag.one_way) world_.one_way_count += change;
    if (tag.kind == BodyKind::kinematic) world_.kinematic_count += change;
  }

  static void wake_ends(const Joint& joint) {
    joint.constraint->getRigidBodyA().activate();
    joint.constraint->getRigidBodyB().activate();
  }

  void forget_contacts(btRigidBody& one, btRigidBody& other) {
    btOverlappingPairCache& pairs = *bodies_.getOverlappingPairCache();
    btBroadphasePair* pair = pairs.findPair(one.getBroadphaseHandle(), other.getBroadphaseHandle());
    if (pair != nullptr) pairs.cleanOverlappingPair(*pair, &dispatcher_);
  }

  PairFilter filter_;
  btDefaultCollisionConfiguration configuration_{small_pools()};
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase bodies_;
  btSequentialImpulseConstraintSolver solver_;
  Stepper world_{&dispatcher_, &bodies_, &solver_, &configuration_};
  /// The far end of joints to the world. Bullet's own is a static, which all worlds would share.
  btRigidBody anchor_{0, nullptr, nullptr};
  Vec3 gravity_;
};

[[maybe_unused]] const bool solver_is_offered = [] {
  Solver<Space3D>::make = [](const PhysicsSettings3D& /*settings*/) -> Solver<Space3D>* {
    return world_new<BulletSolver>();
  };
  return true;
}();

}  // namespace
}  // namespace tw::detail::bullet
