#include "support.hpp"

namespace tw::test {
namespace {

class Joints : public SpaceTest {
protected:
  /// A hinge turns in the side view, and a slider moves upwards.
  static void tie(Entity entity, JointKind kind, Vec2 anchor = {}, Entity other = {}) {
    const Vec3 axis = kind == JointKind::hinge ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
    if (flat()) {
      add_joint(entity,
                Joint2D{.kind = kind, .other = other, .anchor = in_2d(anchor), .axis = {0, -1}});
    } else {
      add_joint(entity,
                Joint3D{.kind = kind, .other = other, .anchor = in_3d(anchor), .axis = axis});
    }
  }
  template <class Use>
  static auto joint(Entity entity, Use use) {
    return flat() ? use(entity.get(builtin::joint_2d)) : use(entity.get(builtin::joint_3d));
  }
  static float position(Entity entity) {
    return joint(entity, [](auto& it) { return it.position; });
  }
  static void limit(Entity entity, float one, float other) {
    joint(entity, [&](auto& it) {
      it.limited = true;
      it.lower = min(one, other);
      it.upper = max(one, other);
    });
  }
  static void drive(Entity entity, float speed) {
    joint(entity, [&](auto& it) {
      it.motor_speed = speed;
      it.motor_force = 1e3F * metre() * metre();
    });
  }
  static bool is_tied(Entity entity) {
    return entity.has(builtin::joint_2d) || entity.has(builtin::joint_3d);
  }
};
TW_IN_BOTH_SPACES(Joints);

TEST_P(Joints, a_hinge_swings_to_its_limit_and_its_motor_turns_it_back_after_a_load) {
  const Entity door = crate({2, 0});
  tie(door, JointKind::hinge, {-2, 0});
  limit(door, -0.5F * turning(), 1 * turning());
  step(120);
  EXPECT_NEAR(angle(door), -0.5, 0.04);
  EXPECT_NEAR(length(at(door)), 2, 0.02);
  reload();
  drive(door, turning());
  step(60);
  EXPECT_NEAR(angle(door), 0.5, 0.06);
  step(60);
  EXPECT_NEAR(position(door) * turning(), 1, 0.04);
}

TEST_P(Joints, a_slider_keeps_to_its_axis_limits_and_motor) {
  const Entity lift = crate({0, 0});
  tie(lift, JointKind::slider);
  limit(lift, -metre(), 2 * metre());
  launch(lift, {5, 0});
  step(60);
  EXPECT_LT(distance(at(lift), {0, -1}), 0.03);
  drive(lift, 2 * metre());
  step(60);
  EXPECT_NEAR(at(lift).y, 1, 0.05);
  step(60);
  EXPECT_NEAR(position(lift) / metre(), 2, 0.03);
}

TEST_P(Joints, a_distance_joint_is_a_rod_a_rope_or_a_spring) {
  const auto hang = [](float x, float y) {
    const Entity weight = ball({x, y});
    tie(weight, JointKind::distance);
    joint(weight, [&](auto& it) { put(it.other_anchor, {x, 0}); });
    return weight;
  };
  const Entity rod = hang(0, 1);
  const Entity rope = hang(10, -1);
  const Entity spring = hang(20, -1);
  launch(rod, {1, 0});
  limit(rope, 0, 3 * metre());
  joint(spring, [](auto& it) { it.spring_hertz = 1; });
  step(180);
  EXPECT_NEAR(length(at(rod)), 1, 0.03);
  EXPECT_NEAR(at(rope).y, -3, 0.02);
  EXPECT_NEAR(at(spring).y, -1 - (10 / (tau * tau)), 0.02);
}

TEST_P(Joints, a_weld_holds_until_it_is_strained_too_far_or_its_other_body_dies) {
  const Entity post = wall({0, 0}, {1, 1});
  const Entity strong = crate({0.8F, 0});
  const Entity weak = crate({-3, 0});
  tie(strong, JointKind::weld, {}, post);
  tie(weak, JointKind::weld, {}, post);
  weak.start<Listener>();
  joint(weak, [](auto& it) { it.break_force = 15 * metre(); });
  step(30);
  EXPECT_LT(distance(at(strong), {0.8F, 0}), 0.01);
  EXPECT_TRUE(is_tied(weak));
  body(weak, [](auto& it) { it.mass = 2; });
  step(30);
  EXPECT_EQ(take_journal(), "broke");
  EXPECT_LT(at(weak).y, -1);
  post.kill();
  step(30);
  EXPECT_FALSE(is_tied(strong));
  EXPECT_LT(at(strong).y, -1);
}

TEST_P(Joints, bad_joints_are_faults) {
  const Entity it = crate({0, 0});
  const Entity bare = place("bare", {});
  EXPECT_THAT(fault_of([&] { tie(bare, JointKind::weld); }), HasSubstr("has no body"));
  EXPECT_THAT(fault_of([&] { tie(it, JointKind::weld, {}, it); }), HasSubstr("to itself"));
  tie(it, JointKind::slider);
  EXPECT_THAT(fault_of([&] { joint(it, [](auto& bad) { bad.axis = {}; }); }), HasSubstr("'axis'"));
  EXPECT_THAT(fault_of([&] { joint(it, [](auto& bad) { bad.upper = -1; }); }),
              HasSubstr("'upper'"));
}

using BallJoint = WorldTest;

TEST_F(BallJoint, swings_any_way_within_its_cone) {
  const Entity lamp = create_entity();
  lamp.set_position_3d({0, -2, 0});
  add_body(lamp, Body3D{.shapes = {Shape3D::sphere(0.5F)}, .velocity = {3, 0, 3}});
  add_joint(lamp,
            Joint3D{.kind = JointKind::ball, .anchor = {0, 2, 0}, .limited = true, .upper = 0.4F});
  float widest = 0;
  step(60, [&] { widest = max(widest, tw::acos(-normalize(lamp.position_3d()).y)); });
  EXPECT_NEAR(widest, 0.42, 0.06);
  EXPECT_NEAR(length(lamp.position_3d()), 2, 0.03);
}

}  // namespace
}  // namespace tw::test
