#include <tickwork/entity/behaviour.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

using Bodies = SpaceTest;
TW_IN_BOTH_SPACES(Bodies);

TEST_P(Bodies, a_crate_falls_rests_sleeps_and_wakes_when_its_floor_dies) {
  const Entity ground = floor();
  const Entity falling = crate({0, 6});
  step(30);
  EXPECT_NEAR(velocity(falling).y, -5, 0.01);
  step(150);
  EXPECT_NEAR(at(falling).y, 0.5, 0.03);
  EXPECT_TRUE(asleep(falling));
  ground.kill();
  step(30);
  EXPECT_LT(at(falling).y, -0.5);
}

TEST_P(Bodies, impulses_and_forces_follow_newtons_laws) {
  const Entity pushed = crate({0, 0});
  body(pushed, [](auto& it) {
    it.mass = 4;
    it.gravity_scale = it.angular_damping = 0;
  });
  flat() ? apply_impulse_2d(pushed, in_2d({8, 0})) : apply_impulse_3d(pushed, {8, 0, 0});
  step(60,
       [&] { flat() ? apply_force_2d(pushed, in_2d({0, 4})) : apply_force_3d(pushed, {0, 4, 0}); });
  step(10);
  EXPECT_NEAR(velocity(pushed).x, 2, 1e-3);
  EXPECT_NEAR(velocity(pushed).y, 1, 1e-3);

  // Its inertia is 4 * 2 / 12.
  const Vec2 rim = at(pushed) + Vec2{0.5F, 0};
  flat() ? apply_impulse_2d(pushed, in_2d({0, 1}), in_2d(rim))
         : apply_impulse_3d(pushed, {0, 1, 0}, in_3d(rim));
  step(60);
  EXPECT_NEAR(angle(pushed), 0.75, 0.01);
}

TEST_P(Bodies, the_higher_bounce_of_two_counts) {
  floor();
  const Entity dropped = ball({0, 5.5F});
  body(dropped, [](auto& it) { it.bounce = 0.5F; });
  step(64);
  EXPECT_NEAR(velocity(dropped).y, 4.6, 0.5);
}

TEST_P(Bodies, friction_holds_a_crate_on_a_slope_that_a_smoother_one_slides_down) {
  wall(rotate({0, -0.5F}, 0.3F), {40, 1}, 0.3F);
  const Vec2 start = rotate({5, 0.51F}, 0.3F);
  const Entity rough = box("rough", BodyKind::dynamic, start, {1, 1}, 0.3F);
  const Entity smooth = box("smooth", BodyKind::dynamic, rotate({0, 0.51F}, 0.3F), {1, 1}, 0.3F);
  body(rough, [](auto& it) { it.can_sleep = false; });
  body(smooth, [](auto& it) { it.friction = 0.02F; });
  step(120);
  EXPECT_LT(distance(at(rough), start), 0.02);
  EXPECT_NEAR(length(velocity(smooth)), 20 * (tw::sin(0.3F) - (0.1F * tw::cos(0.3F))), 0.1);
}

TEST_P(Bodies, with_exact_saves_a_crate_still_sleeps_and_wakes_when_its_floor_dies) {
  (flat() ? physics_settings_2d().exact_saves : physics_settings_3d().exact_saves) = true;
  const Entity ground = floor();
  const Entity falling = crate({0, 1});
  step(60);
  EXPECT_TRUE(asleep(falling));
  EXPECT_NEAR(at(falling).y, 0.5, 0.03);
  ground.kill();
  step(30);
  EXPECT_LT(at(falling).y, -0.5);
}

TEST_P(Bodies, layers_decide_what_meets) {
  floor();
  const Entity ghost = crate({0, 1});
  const Entity solid = crate({3, 1});
  body(ghost, [](auto& it) { it.collides_with = ~1U; });
  body(solid, [](auto& it) { it.layers = 1U << 31U; });
  step(60);
  EXPECT_LT(at(ghost).y, -2);
  EXPECT_GT(at(solid).y, 0.4);
}

TEST_P(Bodies, a_fast_body_does_not_pass_through_a_thin_thing) {
  const Entity plank = box("plank", BodyKind::kinematic, {10.3F, 0}, {0.1F, 8});
  const Entity slow = ball({0, 2}, 0.1F);
  const Entity fast = ball({0, -2}, 0.1F);
  body(fast, [](auto& it) { it.fast = true; });
  fast.start<Listener>();
  for (const Entity shot : {slow, fast}) launch(shot, {100, 0});
  step(12);
  EXPECT_LT(at(fast).x, at(plank).x);
  EXPECT_THAT(take_journal(), HasSubstr("ball+plank"));
  // Box2D sweeps every body against those that are not dynamic.
  EXPECT_EQ(at(slow).x > at(plank).x, !flat());
}

TEST_P(Bodies, a_kinematic_body_carries_a_crate_by_position_or_by_velocity) {
  const Entity lift = box("lift", BodyKind::kinematic, {0, -0.5F}, {8, 1});
  const Entity load = crate({0, 0.5F});
  step(90);
  ASSERT_TRUE(asleep(load));
  step(60, [&] { move(lift, at(lift) + Vec2{1.0F / 60, 0}); });
  launch(lift, {1, 1});
  step(60);
  EXPECT_NEAR(at(lift).x, 2, 1e-3);
  EXPECT_NEAR(at(load).x, 1.9, 0.1);
  EXPECT_NEAR(at(load).y, 1.5, 0.04);
}

TEST_P(Bodies, a_one_way_body_lets_things_up_and_holds_them_after) {
  body(wall({0, 2}, {6, 0.2F}), [](auto& it) { it.one_way = true; });
  const Entity thrown = crate({0, 0});
  launch(thrown, {0, 9});
  step(150);
  EXPECT_NEAR(at(thrown).y, 2.6, 0.04);
}

TEST_P(Bodies, shapes_may_be_offset_joined_and_scaled) {
  floor();
  const Entity table = place("table", {0, 2});
  if (flat()) {
    table.transform().scale = {2, 2};
    add_body(table,
             Body2D{.shapes = {Shape2D::box({64, 8}, {0, -32}),
                               Shape2D::capsule(4, 32, {-24, -16}),
                               {.kind = ShapeKind2D::convex,
                                .points = {{20, 0}, {28, 0}, {28, -32}, {20, -32}, {24, -9}}}}});
  } else {
    table.transform_3d().scale = {2, 2, 2};
    add_body(table,
             Body3D{.shapes = {Shape3D::box({2, 0.2F, 2}, {0, 1, 0}),
                               Shape3D::capsule(0.1F, 1, {-0.8F, 0.5F, 0.8F}),
                               Shape3D::cylinder(0.1F, 1, {-0.8F, 0.5F, -0.8F}),
                               {.kind = ShapeKind3D::convex,
                                .points = {{0, 0, 0}, {0, 1, 1}, {0.2F, 1, -1}, {-0.2F, 1, -1}},
                                .offset = {0.8F, 0, 0}}}});
  }
  step(180);
  EXPECT_NEAR(at(table).y, 0, 0.04);
  EXPECT_NEAR(angle(table), 0, 0.02);
}

TEST_P(Bodies, a_dynamic_child_stays_where_physics_has_it_when_its_parent_falls) {
  wall({5, -0.5F}, {2, 1});
  const Entity parent = crate({0, 0.5F});
  const Entity child = crate({5, 0.5F});
  child.set_parent(parent);
  move(child, {5, 0.5F});
  step(90);
  EXPECT_LT(at(parent).y, -5);
  EXPECT_NEAR(at(child).y, 0.5, 0.03);
}

TEST_P(Bodies, a_pause_changes_nothing_and_a_body_paused_alone_is_an_obstacle) {
  floor();
  const Entity lower = crate({0, 3});
  const Entity upper = crate({0.3F, 4.5F});
  step(5);
  const Snapshot before = world.snapshot();
  step(60);
  const Vec2 unpaused = at(upper);
  world.restore(before);
  block(mask::pausable);
  step(20);
  unblock(mask::pausable);
  step(60);
  EXPECT_EQ(at(upper), unpaused);

  world.restore(before);
  const Vec2 held = at(lower);
  const Vec2 speed = velocity(lower);
  upper.set_mask(mask::ui);
  block(mask::pausable);
  step(60);
  EXPECT_EQ(at(lower), held);
  EXPECT_EQ(velocity(lower), speed);
  EXPECT_NEAR(at(upper).y, held.y + 1, 0.03);
  unblock(mask::pausable);
  step(90);
  EXPECT_NEAR(at(lower).y, 0.5, 0.04);
}

TEST_P(Bodies, in_edit_mode_nothing_moves_or_touches_but_casts_see_every_body) {
  set_edit_mode(true);
  const Entity ground = floor();
  const Entity thrown = crate({0, 3});
  launch(thrown, {0, -1});
  const Entity sunk = crate({5, 0.25F});
  const Entity walker = place("walker", {-5, 3});
  if (flat()) add_character(walker, Character2D{});
  if (!flat()) add_character(walker, Character3D{});
  step(60);
  EXPECT_EQ(at(thrown), (Vec2{0, 3}));
  EXPECT_EQ(velocity(thrown), (Vec2{0, -1}));
  EXPECT_EQ(at(sunk), (Vec2{5, 0.25F}));
  EXPECT_EQ(at(walker), (Vec2{-5, 3}));
  EXPECT_THAT(touching(ground), IsEmpty());

  move(thrown, {2, 3});
  step();
  EXPECT_EQ(flat() ? cast_ray_2d(in_2d({2, 9}), in_2d({2, -9})).entity
                   : cast_ray_3d({2, 9, 0}, {2, -9, 0}).entity,
            thrown);

  set_edit_mode(false);
  step(120);
  EXPECT_NEAR(at(thrown).y, 0.5, 0.03);
  EXPECT_LT(at(walker).y, 2);
}

TEST_P(Bodies, contacts_begin_once_outlast_sleep_and_a_load_and_end_with_a_death) {
  const Entity ground = floor();
  const Entity falling = crate({0, 1.75F});
  ground.start<Listener>();
  const Handle<Listener> listener = falling.start<Listener>();
  step(150);
  EXPECT_EQ(take_journal(), "floor+crate crate+floor");
  EXPECT_NEAR(listener->last_speed, 5, 0.35);
  EXPECT_NEAR(listener->last_rise, 1, 1e-3);
  ASSERT_TRUE(asleep(falling));
  reload();
  step(5);
  EXPECT_EQ(take_journal(), "");
  EXPECT_THAT(touching(ground), ElementsAre(falling));
  falling.kill();
  step();
  EXPECT_EQ(take_journal(), "floor-dead");
}

TEST_P(Bodies, contacts_of_one_tick_arrive_in_the_order_of_ids) {
  floor().start<Listener>();
  box("a", BodyKind::dynamic, {4, 1});
  box("b", BodyKind::dynamic, {-4, 1});
  box("c", BodyKind::dynamic, {0, 1});
  step(30);
  EXPECT_EQ(take_journal(), "floor+a floor+b floor+c");
}

TEST_P(Bodies, a_trigger_stops_nothing_and_tells_its_parents_process) {
  const Entity gate = place("gate", {0, 0});
  gate.start<Listener>();
  const Entity zone = box("zone", BodyKind::static_, {0, 0}, {4, 2});
  zone.set_parent(gate);
  body(zone, [](auto& it) { it.trigger = true; });
  wall({2, 0}, {1, 1});
  const Entity falling = ball({0, 2});
  step(38);
  EXPECT_THAT(touching(zone), ElementsAre(falling));
  step(30);
  EXPECT_EQ(take_journal(), "ball>zone ball<zone");
  EXPECT_NEAR(velocity(falling).y, -68.0 / 6, 0.01);
}

TEST_P(Bodies, searches_find_the_nearest_living_body_that_the_filter_allows) {
  const Entity near = ball({3, 0});
  const Entity far = wall({6, 0}, {2, 2});
  body(far, [](auto& it) { it.layers = 2; });
  const auto ray = [](Vec2 from, const BodyFilter& filter = {}) {
    const auto sum_up = [](const auto& hit) { return std::pair(hit.entity, seen(hit.point).x); };
    return flat() ? sum_up(cast_ray_2d(in_2d(from), in_2d({10, 0}), filter))
                  : sum_up(cast_ray_3d(in_3d(from), {10, 0, 0}, filter));
  };
  EXPECT_EQ(ray({}).first, near);
  EXPECT_NEAR(ray({}).second, 2.5, 1e-3);
  EXPECT_NEAR(ray({}, {.layers = 2}).second, 5, 1e-3);
  EXPECT_EQ(ray({}, {.ignore = near}).first, far);
  EXPECT_EQ(ray({3, 0}).first, far);
  EXPECT_EQ(ray({0, 9}).first, Entity());

  const auto cast = [](float y) {
    return flat() ? cast_shape_2d(Shape2D::box({32, 32}), in_2d({0, y}), in_2d({10, y})).fraction
                  : cast_shape_3d(Shape3D::box({1, 1, 1}), {0, y, 0}, {10, y, 0}).fraction;
  };
  EXPECT_NEAR(cast(0), 0.2, 1e-3);
  EXPECT_NEAR(cast(1.2F), 0.45, 1e-3);
  const auto around = [](float x, float radius) {
    return flat() ? overlap_2d(Shape2D::circle(radius * pixels), in_2d({x, 0}))
                  : overlap_3d(Shape3D::sphere(radius), {x, 0, 0});
  };
  EXPECT_THAT(around(4.25F, 0.8F), ElementsAre(near, far));
  EXPECT_THAT(around(4.25F, 0.7F), IsEmpty());
  EXPECT_THAT(around(6, 0.1F), ElementsAre(far));

  step(1, [&] {
    note({ray({}).first.name()});
    near.kill();
    note({ray({}).first.name()});
  });
  EXPECT_EQ(take_journal(), "ball wall");
  const std::size_t live_bytes = world.memory().live_bytes();
  const ReadScope viewing(world);
  EXPECT_NEAR(cast(0), 0.45, 1e-3);
  EXPECT_EQ(ray({}).first, far);
  EXPECT_EQ(world.memory().live_bytes(), live_bytes);
}

TEST_P(Bodies, bad_numbers_from_code_are_faults_that_name_the_field) {
  const Entity it = crate({0, 0});
  const auto fault = [&](auto spoil) { return fault_of([&] { body(it, spoil); }); };
  EXPECT_THAT(fault([](auto& bad) { bad.mass = 0; }), HasSubstr("'mass' in the body of crate#1"));
  EXPECT_THAT(fault([](auto& bad) { bad.velocity.y = not_a_number; }),
              HasSubstr("is not a number"));
  EXPECT_THAT(fault([](auto& bad) { bad.force.x = 1e30F; }), HasSubstr("'force'"));
  EXPECT_THAT(fault([](auto& bad) { bad.friction = -1; }), HasSubstr("'friction'"));
  EXPECT_THAT(fault([](auto& bad) { bad.shapes[0].size.x = 0; }), HasSubstr("'size'"));
  EXPECT_THAT(fault([](auto& bad) { bad.shapes.clear(); }), HasSubstr("physics.bad_shape"));
  EXPECT_THAT(fault([](auto& bad) { bad.kind = BodyKind{9}; }), HasSubstr("'kind'"));
  EXPECT_THAT(fault_of([&] { move(it, {infinity, 0}); }), HasSubstr("'position'"));
  EXPECT_THAT(fault_of([&] { turn(it, not_a_number); }), HasSubstr("'rotation'"));
  EXPECT_THAT(fault_of([] {
                (flat() ? physics_settings_2d().substeps : physics_settings_3d().substeps) = 0;
              }),
              HasSubstr("'substeps'"));
}

TEST_P(Bodies, the_largest_and_smallest_numbers_that_are_allowed_crash_nothing) {
  floor();
  const Entity speck = ball({0, 1}, 0.006F);
  const Entity boulder = ball({0, 40}, 30);
  const Entity lost = crate({9e8F, -9e8F});
  body(speck, [](auto& it) { it.mass = 1e-3F; });
  body(boulder, [](auto& it) { it.mass = 1e6F; });
  launch(boulder, {0, -9999});
  body(lost, [](auto& it) { put_spin(it.angular_velocity, 9999); });
  for (int twin = 0; twin < 4; ++twin) crate({5, -0.5F}).transform().scale = {0, 0};
  step(60);
  reload();
  step(5);
}

TEST_P(Bodies, dead_bodies_give_their_memory_back) {
  floor();
  const auto come_and_go = [&] {
    const Entity pile = place("pile", {});
    for (int index = 0; index < 12; ++index) crate({0, 0.5F + index}).set_parent(pile);
    step(5);
    pile.kill();
    step(2);
  };
  for (int round = 0; round < 20; ++round) come_and_go();
  const std::size_t live_bytes = world.memory().live_bytes();
  for (int round = 0; round < 20; ++round) come_and_go();
  EXPECT_LE(world.memory().live_bytes(), live_bytes + 2048);
}

TEST_P(Bodies, outlines_trace_each_edge_once) {
  crate({2, 0});
  int count = 0;
  float total = 0;
  const auto draw = [&](auto from, auto to, OutlineKind kind) {
    count += kind == OutlineKind::awake ? 1 : 100;
    total += distance(from, to) / metre();
  };
  const ReadScope viewing(world);
  flat() ? outline_physics_2d(draw) : outline_physics_3d(draw);
  EXPECT_EQ(count, flat() ? 4 : 12);
  EXPECT_NEAR(total, count, 1e-4);
}

}  // namespace
}  // namespace tw::test
