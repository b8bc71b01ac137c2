#include <tickwork/state/random.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

class Characters : public SpaceTest {
protected:
  void stand_at(Vec2 where) {
    hero = place("hero", where);
    if (flat()) {
      add_character(hero, Character2D{.radius = 0.4F * pixels,
                                      .height = 1.8F * pixels,
                                      .step_height = 0.3F * pixels,
                                      .push_force = 600 * pixels});
    } else {
      add_character(hero, Character3D{});
    }
    step();
  }
  /// Gives how many of the ticks it ended in the air.
  int walk(float speed, int ticks) {
    int airborne = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      character(hero, [&](auto& it) {
        auto wanted = it.velocity;
        put(wanted, {speed, 0});
        it.walk(wanted);
      });
      step();
      airborne += on_ground() ? 0 : 1;
    }
    return airborne;
  }
  [[nodiscard]] bool on_ground() const {
    return character(hero, [](auto& it) { return it.on_ground; });
  }
  [[nodiscard]] bool jump(float speed) const {
    return character(hero, [&](auto& it) { return it.jump(speed * metre()); });
  }
  /// It rises to the right from (2, 0).
  static void ramp(float degrees) {
    const float slope = radians(degrees);
    wall(Vec2{2, 0} + rotate({10, -0.5F}, slope), {20, 1}, slope);
  }

  Entity hero;
};
TW_IN_BOTH_SPACES(Characters);

TEST_P(Characters, walks_evenly_over_seams_and_stops_still_at_a_wall) {
  for (int tile = -1; tile < 12; ++tile) wall({static_cast<float>(tile), -0.5F}, {1, 1});
  wall({10.5F, 2}, {1, 4});
  stand_at({0, 0});
  ASSERT_TRUE(on_ground());
  for (int tick = 1; tick <= 120; ++tick) {
    ASSERT_EQ(walk(4, 1), 0);
    ASSERT_LT(distance(at(hero), {static_cast<float>(tick) / 15, 0}), 0.002) << tick;
  }
  walk(4, 60);
  const Vec2 stopped = at(hero);
  EXPECT_NEAR(stopped.x, 9.6, 0.003);
  walk(0.1F, 7);
  EXPECT_LT(distance(at(hero), stopped), 1e-4);
  EXPECT_TRUE(character(hero, [](auto& it) { return it.on_wall && it.wall_normal.x < -0.999F; }));
}

TEST_P(Characters, jumps_as_high_as_the_sum_says_once_and_bumps_its_head) {
  floor();
  wall({10, 2.8F}, {4, 1});
  stand_at({0, 0});
  ASSERT_TRUE(jump(5));
  step(2);
  EXPECT_FALSE(jump(5));
  step(28);
  EXPECT_NEAR(at(hero).y, 1.25, 0.005);
  step(32);
  EXPECT_TRUE(on_ground());
  move(hero, {10, 0});
  ASSERT_TRUE(jump(5));
  step(7);
  EXPECT_TRUE(character(hero, [](auto& it) { return it.on_ceiling && it.velocity.y == 0; }));
  EXPECT_NEAR(at(hero).y, 0.5, 0.005);
}

TEST_P(Characters, keeps_its_speed_and_footing_on_a_slope_and_does_not_slide) {
  floor();
  ramp(35);
  stand_at({0, 0});
  EXPECT_EQ(walk(5, 90), 0);
  const Vec2 high = at(hero);
  EXPECT_NEAR(high.x, 7.5, 0.03);
  walk(0, 60);
  EXPECT_LT(distance(at(hero), high), 0.002);
  EXPECT_EQ(walk(-9, 60), 0);
  EXPECT_NEAR(at(hero).y, 0, 0.002);
}

TEST_P(Characters, cannot_climb_a_steep_slope_and_slides_down_one) {
  floor();
  ramp(55);
  stand_at({0, 0});
  walk(5, 90);
  EXPECT_LT(at(hero).y, 0.02);
  move(hero, {4, 4});
  walk(5, 20);
  EXPECT_FALSE(on_ground());
  walk(0, 120);
  EXPECT_TRUE(on_ground());
  EXPECT_LT(at(hero).y, 0.02);
}

TEST_P(Characters, takes_stairs_both_ways_at_any_speed_but_not_a_higher_step) {
  floor();
  for (int stair = 1; stair <= 4; ++stair) {
    wall({5.6F + (0.4F * stair), 0.125F * stair}, {10, 0.25F * stair});
  }
  wall({5, 1.18F}, {2, 0.36F});
  stand_at({0, 0});
  for (const float speed : {0.8F, 7.0F}) {
    const int ticks = to_int(300 / speed);
    EXPECT_EQ(walk(speed, ticks), 0) << speed;
    EXPECT_LT(distance(at(hero), {3.6F, 1}), 0.02) << speed;
    EXPECT_EQ(walk(-speed, to_int(3.6F * 60 / speed)), 0) << speed;
    EXPECT_NEAR(at(hero).y, 0, 0.002) << speed;
  }
}

TEST_P(Characters, stands_level_on_a_ledge_and_may_jump_just_after_leaving_it) {
  wall({-2, -0.5F}, {4, 1});
  stand_at({-1, 0});
  EXPECT_EQ(walk(2, 39), 0);
  walk(0, 30);
  EXPECT_LT(distance(at(hero), {0.3F, 0}), 0.003);
  EXPECT_GT(walk(4, 4), 0);
  const Snapshot just_off = world.snapshot();
  EXPECT_TRUE(jump(5));
  world.restore(just_off);
  step(10);
  EXPECT_FALSE(jump(5));
}

TEST_P(Characters, jumps_up_through_a_one_way_platform_and_drops_back) {
  floor();
  body(wall({0, 1}, {4, 0.2F}), [](auto& it) { it.one_way = true; });
  stand_at({-4, 0});
  walk(4, 60);
  walk(0, 1);
  EXPECT_NEAR(at(hero).x, 0, 0.002);
  ASSERT_TRUE(jump(4));
  step(60);
  EXPECT_NEAR(at(hero).y, 0, 0.002);
  ASSERT_TRUE(jump(6));
  step(90);
  EXPECT_NEAR(at(hero).y, 1.1, 0.002);
  character(hero, [](auto& it) { it.drop_through(); });
  step(60);
  EXPECT_NEAR(at(hero).y, 0, 0.002);
}

TEST_P(Characters, rides_a_platform_every_way_and_lands_back_on_it) {
  for (const bool one_way : {false, true}) {
    const Entity lift = box("lift", BodyKind::kinematic, {0, -0.5F}, {3, 1});
    body(lift, [&](auto& it) { it.one_way = one_way; });
    stand_at({0, 0});
    for (const Vec2 speed : {Vec2{3, 4}, Vec2{-2, -8}, Vec2{4, 0}}) {
      launch(lift, speed);
      EXPECT_EQ(walk(0, 30), 0);
      EXPECT_LT(distance(at(hero), at(lift) + Vec2{0, 0.5F}), 0.005);
    }
    ASSERT_TRUE(jump(4));
    step(90);
    EXPECT_LT(distance(at(hero), at(lift) + Vec2{0, 0.5F}), 0.15);
    hero.kill();
    lift.kill();
  }
}

TEST_P(Characters, is_shoved_by_a_moving_wall_and_freed_from_inside_a_floor) {
  floor();
  launch(box("ram", BodyKind::kinematic, {-2, 1}, {1, 2}), {3, 0});
  stand_at({0, -0.2F});
  step(59);
  EXPECT_LT(distance(at(hero), {1.9F, 0}), 0.005);
}

TEST_P(Characters, pushes_a_light_crate_but_not_a_heavy_one_and_stands_on_either) {
  floor();
  const Entity light = crate({2, 0.5F});
  const Entity heavy = crate({-2, 0.5F});
  body(light, [](auto& it) { it.mass = 20; });
  body(heavy, [](auto& it) { it.mass = 400; });
  stand_at({0, 0});
  hero.start<Listener>();
  walk(-3, 60);
  EXPECT_NEAR(at(heavy).x, -2, 0.03);
  walk(3, 120);
  EXPECT_GT(at(hero).x, 4.5);
  EXPECT_NEAR(at(light).x - at(hero).x, 0.9, 0.03);
  EXPECT_NEAR(angle(light), 0, 0.02);
  EXPECT_EQ(take_journal(), "hero+crate hero-crate hero+crate");
  walk(0, 60);
  const Vec2 top = at(light) + Vec2{0.2F, 0.5F};
  move(hero, top + Vec2{0, 1});
  step(120);
  EXPECT_LT(distance(at(hero), top), 0.03);
}

TEST_P(Characters, sets_off_triggers_and_is_not_moved_by_what_falls_on_it) {
  floor();
  body(box("coin", BodyKind::static_, {2, 1}), [](auto& it) { it.trigger = true; });
  find_entity("coin").start<Listener>();
  stand_at({0, 0});
  walk(4, 60);
  EXPECT_EQ(take_journal(), "hero>coin hero<coin");
  const Entity dropped = ball({4.2F, 3});
  walk(0, 90);
  EXPECT_LT(distance(at(hero), {4, 0}), 0.06);
  EXPECT_GT(at(dropped).x, 4.9);
}

TEST_P(Characters, a_floating_one_slides_along_walls_and_has_no_gravity) {
  wall({0, 0}, {1, 40}, radians(-45));
  stand_at({-6, 0});
  character(hero, [](auto& it) { it.floating = true; });
  walk(4, 150);
  EXPECT_GT(at(hero).y, 1.5);
  EXPECT_FALSE(on_ground());
}

TEST_P(Characters, ignores_what_it_carries) {
  floor();
  stand_at({0, 0});
  hero.start<Listener>();
  box("shield", BodyKind::kinematic, {0.5F, 1}).set_parent(hero);
  const Entity sword = box("sword", BodyKind::static_, {-0.5F, 1});
  sword.set_parent(hero);
  body(sword, [](auto& it) {
    it.trigger = true;
    it.collides_with = 2;
  });
  character(hero, [](auto& it) { it.layers = 2; });
  walk(3, 60);
  EXPECT_NEAR(at(hero).x, 3, 0.002);
  EXPECT_THAT(touching(sword), IsEmpty());
}

TEST_P(Characters, never_sinks_into_a_random_junkyard_or_sticks_in_it) {
  Random dice(GetParam() ? 3 : 4);
  floor();
  for (int thing = 0; thing < 30; ++thing) {
    const Vec3 where{dice.between(-9.0F, 9.0F), dice.between(-0.6F, 0.4F),
                     dice.between(-3.0F, 3.0F)};
    const Vec3 size{dice.between(0.05F, 3.0F), dice.between(0.05F, 1.2F),
                    dice.between(0.05F, 3.0F)};
    const Entity junk =
        place("junk", {where.x * (flat() ? 4.0F : 1.0F), where.y}, dice.between(0.0F, tau));
    if (flat()) {
      const Shape2D shape =
          thing % 3 == 0 ? Shape2D::circle(size.y * pixels) : Shape2D::box(seen(size) * pixels);
      add_body(junk, Body2D{.kind = BodyKind::static_, .shapes = {shape}});
    } else {
      const Shape3D shape{.kind = static_cast<ShapeKind3D>(thing % 5),
                          .size = size,
                          .radius = size.y / 2 + 0.01F,
                          .points = {size, -size, {size.x, 0, 0}, {0, size.y, -size.z}},
                          .offset = {0, 0, where.z},
                          .rotation = where};
      add_body(junk, Body3D{.kind = BodyKind::static_, .shapes = {shape}});
    }
  }
  stand_at({0, 6});
  const auto buried = [&] {
    const BodyFilter others{.ignore = hero};
    return flat() ? overlap_2d(Shape2D::capsule(12, 56, {0, -28.8F}), hero.position(), others)
                  : overlap_3d(Shape3D::capsule(0.38F, 1.76F, {0, 0.9F, 0}), hero.position_3d(),
                               others);
  };
  Vec2 course;
  int air_ticks = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    if (tick % 40 == 0) course = dice.direction() * dice.between(0.2F, 12.0F);
    const Vec3 home = hero.position_3d() * -0.6F;
    if (flat())
      hero.get(builtin::character_2d).walk({(course.x - (at(hero).x / 8)) * pixels, 0}, 1500);
    if (!flat()) hero.get(builtin::character_3d).walk(home + Vec3{course.x, 0, course.y}, 50);
    if (tick % 100 == 0 && jump(7)) air_ticks = 0;
    step();
    air_ticks = on_ground() ? 0 : air_ticks + 1;
    ASSERT_THAT(buried(), IsEmpty()) << tick;
    ASSERT_LT(air_ticks, 150) << tick;
  }
}

using Characters3D = WorldTest;

TEST_F(Characters3D, turns_with_its_ground_and_slides_along_a_wall_of_blocks_into_a_corner) {
  const Entity disc = create_entity();
  add_body(disc, Body3D{.kind = BodyKind::kinematic,
                        .shapes = {Shape3D::cylinder(20, 1, {0, -0.5F, 0})}});
  const Entity hero = create_entity();
  hero.set_position_3d({2, 0, 0});
  add_character(hero, Character3D{});
  step();
  disc.get(builtin::body_3d).angular_velocity = {0, pi / 2, 0};
  step(60);
  EXPECT_LT(distance(hero.position_3d(), Vec3{0, 0, -2}), 0.01);
  EXPECT_NEAR(to_euler(hero.rotation_3d()).y, pi / 2, 0.01);
  disc.get(builtin::body_3d).angular_velocity = {};

  Body3D walls{.kind = BodyKind::static_, .shapes = {Shape3D::box({1, 2, 8}, {8.5F, 1, 0})}};
  for (int block = 0; block < 9; ++block) {
    walls.shapes.push_back(Shape3D::box({1, 2, 1}, {static_cast<float>(block), 1, -3}));
  }
  add_body(create_entity(), walls);
  const auto push_on = [&] { hero.get(builtin::character_3d).walk({3, 0, -3}); };
  step(120, push_on);
  EXPECT_LT(distance(hero.position_3d(), Vec3{6, 0, -2.1F}), 0.02);
  step(60, push_on);
  EXPECT_LT(distance(hero.position_3d(), Vec3{7.6F, 0, -2.1F}), 0.01);
}

}  // namespace
}  // namespace tw::test
