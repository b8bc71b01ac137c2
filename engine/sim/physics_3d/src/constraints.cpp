#include "bullet.hpp"

// In each constraint A is the other body and B the joint's own. x is the joint's axis.

namespace tw::detail::bullet {
namespace {

constexpr int slide_axis = 0;
constexpr int turn_axis = 3;

/// A rod, a rope or a spring, which Bullet lacks.
class DistanceConstraint final : public btTypedConstraint {
public:
  BT_DECLARE_ALIGNED_ALLOCATOR()

  DistanceConstraint(const Joint3D& joint, btRigidBody& a, const btVector3& on_a, btRigidBody& b,
                     const btVector3& on_b)
      : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, a, b),
        on_a_(on_a),
        on_b_(on_b),
        rest_(joint.rest.length),
        least_(joint.limited ? joint.lower : rest_),
        most_(joint.limited ? joint.upper : rest_),
        frequency_(tau * joint.spring_hertz),
        damping_(joint.spring_damping),
        bounded_(joint.limited || frequency_ == 0) {}

  void getInfo1(btConstraintInfo1* info) override {
    info->m_numConstraintRows = (bounded_ ? 2 : 0) + (frequency_ != 0 ? 1 : 0);
    info->nub = 0;
  }

  void getInfo2(btConstraintInfo2* info) override {
    const btVector3 arm_a = m_rbA.getWorldTransform().getBasis() * on_a_;
    const btVector3 arm_b = m_rbB.getWorldTransform().getBasis() * on_b_;
    const btVector3 apart =
        m_rbB.getCenterOfMassPosition() + arm_b - m_rbA.getCenterOfMassPosition() - arm_a;
    const float length = apart.length();
    const btVector3 way = length > 1e-5F ? apart / length : btVector3(0, -1, 0);
    int row = 0;
    // Each row asks that the length grow at `speed`, with an impulse from `low` to `high`.
    const auto add_row = [&](float speed, float low, float high) {
      for (int axis = 0; axis < 3; ++axis) {
        info->m_J1linearAxis[row + axis] = -way[axis];
        info->m_J1angularAxis[row + axis] = -arm_a.cross(way)[axis];
        info->m_J2linearAxis[row + axis] = way[axis];
        info->m_J2angularAxis[row + axis] = arm_b.cross(way)[axis];
      }
      info->m_constraintError[row] = speed;
      info->m_lowerLimit[row] = low;
      info->m_upperLimit[row] = high;
      row += info->rowskip;
    };
    if (frequency_ != 0) {
      const auto velocity = [&](const btRigidBody& body, const btVector3& arm) {
        return body.getVelocityInLocalPoint(arm) +
               (body.getTotalForce() * (body.getInvMass() / info->fps));
      };
      const float speed = way.dot(velocity(m_rbB, arm_b) - velocity(m_rbA, arm_a));
      const float impulse = spring_impulse(length - rest_, speed, 1 / info->fps);
      add_row(0, impulse, impulse);
    }
    if (!bounded_) return;
    // Slack may all go in one step. An excess is worked off gently.
    const bool rigid = least_ == most_;
    add_row((least_ - length) * info->fps * (rigid || length < least_ ? 0.5F : 1), 0,
            SIMD_INFINITY);
    add_row((most_ - length) * info->fps * (rigid || length > most_ ? 0.5F : 1), -SIMD_INFINITY, 0);
  }

  void setParam(int /*num*/, btScalar /*value*/, int /*axis*/) override {}
  [[nodiscard]] btScalar getParam(int /*num*/, int /*axis*/) const override { return 0; }

private:
  /// Worked out for the end of the step, so that it is stable however stiff.
  [[nodiscard]] float spring_impulse(float stretch, float speed, float seconds) const {
    const float stiffness = frequency_ * frequency_;
    const float drag = (2 * damping_ * frequency_) + (seconds * stiffness);
    const float mass = 1 / (m_rbA.getInvMass() + m_rbB.getInvMass());
    return -mass * seconds * ((stiffness * stretch) + (drag * speed)) / (1 + (seconds * drag));
  }

  btVector3 on_a_;
  btVector3 on_b_;
  float rest_;
  float least_;
  float most_;
  float frequency_;
  float damping_;
  bool bounded_;
};

btTypedConstraint* make_ball(const Joint3D& joint, btRigidBody& a, const btTransform& in_a,
                             btRigidBody& b, const btTransform& in_b) {
  if (!joint.limited) return new btPoint2PointConstraint(a, b, in_a.getOrigin(), in_b.getOrigin());
  auto* cone = new btConeTwistConstraint(a, b, in_a, in_b);
  const float swing = max(joint.upper, 0.06F);  // Below this, Bullet takes it for a hinge.
  cone->setLimit(swing, swing, swing);
  return cone;
}

}  // namespace

btTypedConstraint* make_constraint(const Joint3D& joint, btRigidBody& body,
                                   const btTransform& frame, btRigidBody& other,
                                   const btTransform& other_frame) {
  if (joint.kind == JointKind::distance) {
    return new DistanceConstraint(joint, other, other_frame.getOrigin(), body, frame.getOrigin());
  }
  if (joint.kind == JointKind::ball) return make_ball(joint, other, other_frame, body, frame);
  auto* tie = new btGeneric6DofSpring2Constraint(other, body, other_frame, frame);
  for (int axis = 0; axis < 6; ++axis) tie->setLimit(axis, 0, 0);
  if (joint.kind == JointKind::weld) return tie;
  // A lower limit above the upper frees an axis. Bullet's angles are those of A against B.
  if (!joint.limited) {
    tie->setLimit(joint.kind == JointKind::hinge ? turn_axis : slide_axis, 1, -1);
  } else if (joint.kind == JointKind::hinge) {
    tie->setLimit(turn_axis, -min(joint.upper, 3.14F), -max(joint.lower, -3.14F));
  } else {
    tie->setLimit(slide_axis, joint.lower, joint.upper);
  }
  return tie;
}

void drive_motor(const Joint& joint, float speed, float force) {
  if (joint.kind != JointKind::hinge && joint.kind != JointKind::slider) return;
  auto* tie = static_cast<btGeneric6DofSpring2Constraint*>(joint.constraint);
  const int axis = joint.kind == JointKind::hinge ? turn_axis : slide_axis;
  tie->enableMotor(axis, force > 0);
  tie->setTargetVelocity(axis, -speed);
  tie->setMaxMotorForce(axis, force);
}

}  // namespace tw::detail::bullet
