#include "box2d.hpp"

namespace tw::detail::box2d {

b2Joint* make_joint(b2World& world, const Joint2D& joint, b2Body* body, b2Body* other,
                    Units units) {
  const auto create = [&](auto& definition) {
    definition.bodyA = other;
    definition.bodyB = body;
    definition.localAnchorA = units.in(joint.rest.other_anchor);
    definition.localAnchorB = units.in(joint.rest.anchor);
    definition.collideConnected = joint.collide;
    return world.CreateJoint(&definition);
  };
  const float rest_angle = joint.rest.other_rotation - joint.rest.rotation;
  if (joint.kind == JointKind::hinge) {
    b2RevoluteJointDef hinge;
    hinge.referenceAngle = rest_angle;
    hinge.enableLimit = joint.limited;
    hinge.lowerAngle = joint.lower;
    hinge.upperAngle = joint.upper;
    return create(hinge);
  }
  if (joint.kind == JointKind::slider) {
    b2PrismaticJointDef slider;
    slider.referenceAngle = rest_angle;
    slider.localAxisA = b2Rot(joint.rest.other_rotation).GetXAxis();
    slider.enableLimit = joint.limited;
    slider.lowerTranslation = units.in(joint.lower);
    slider.upperTranslation = units.in(joint.upper);
    return create(slider);
  }
  if (joint.kind == JointKind::distance) {
    b2DistanceJointDef link;
    link.length = units.in(joint.rest.length);
    if (joint.limited || joint.spring_hertz == 0) {
      link.minLength = joint.limited ? units.in(joint.lower) : link.length;
      link.maxLength = joint.limited ? units.in(joint.upper) : link.length;
    }
    if (link.minLength == link.maxLength) link.length = link.minLength;
    b2LinearStiffness(link.stiffness, link.damping, joint.spring_hertz, joint.spring_damping, other,
                      body);
    return create(link);
  }
  b2WeldJointDef weld;
  weld.referenceAngle = rest_angle;
  return create(weld);
}

void drive_motor(b2Joint* joint, float speed, float force, Units units) {
  if (joint->GetType() == e_revoluteJoint) {
    auto* hinge = static_cast<b2RevoluteJoint*>(joint);
    hinge->EnableMotor(force > 0);
    hinge->SetMotorSpeed(speed);
    hinge->SetMaxMotorTorque(units.in(units.in(force)));
  } else if (joint->GetType() == e_prismaticJoint) {
    auto* slider = static_cast<b2PrismaticJoint*>(joint);
    slider->EnableMotor(force > 0);
    slider->SetMotorSpeed(units.in(speed));
    slider->SetMaxMotorForce(units.in(force));
  }
}

}  // namespace tw::detail::box2d
