#include <thread>
#include <vector>

#include <tickwork/state/random.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

/// Bodies of every shape in a pit with a paddle, a chain, a trigger and a character. Each tick one
/// is killed and another is thrown in.
struct Tumble {
  static constexpr int tw_order = 15;

  bool flat = false;
  Vector<Entity> bodies;
  Entity hero;
  int ray_hits = 0;
  TW_FIELDS(flat, bodies, hero, ray_hits)

  void start(bool in_2d, int count) {
    flat = in_2d;
    flat ? build_2d() : build_3d();
    for (int index = 0; index < count; ++index) bodies.push_back(throw_in(index));
  }

  void tw_phase(World& world, Phase phase) {
    if (phase != Phase::update) return;
    Entity& victim = random("victim").pick(bodies);
    victim.kill();
    victim = throw_in(static_cast<int>(bodies.size()) + static_cast<int>(world.tick() % 100));
    const float sway = tw::sin(static_cast<float>(world.tick()) / 9);
    if (flat) {
      hero.get(builtin::character_2d).walk({sway * 100, 0});
      ray_hits += static_cast<int>(cast_ray_2d({sway * 300, -900}, {}).entity.raw() % 97);
    } else {
      hero.get(builtin::character_3d).walk({sway * 3, 0, 1});
      ray_hits += static_cast<int>(cast_ray_3d({sway * 5, 20, 1}, {}).entity.raw() % 97);
    }
  }

  [[nodiscard]] Entity throw_in(int place) const {
    Random& dice = random("throw");
    const Entity entity = create_entity();
    const auto kind = static_cast<std::size_t>(dice.below(5));
    const Vec3 speed{dice.between(-2.0F, 2.0F), dice.between(-9.0F, -3.0F),
                     dice.between(-2.0F, 2.0F)};
    const auto cell = [&](int every, int of) { return static_cast<float>(place / every % of); };
    if (flat) {
      entity.set_position({(cell(1, 50) * 24) - 590, -80 - (cell(50, 99) * 24)});
      const std::array<Vector<Shape2D>, 5> shapes{
          {{Shape2D::box({16, 14})},
           {Shape2D::circle(9)},
           {Shape2D::capsule(5, 20)},
           {{.kind = ShapeKind2D::convex, .points = {{-9, 7}, {9, 7}, {0, -9}}}},
           {Shape2D::box({18, 5}), Shape2D::circle(4, {0, 6})}}};
      add_body(entity, Body2D{.shapes = shapes[kind],
                              .bounce = 0.2F,
                              .fast = place % 50 == 0,
                              .lists_contacts = true,
                              .velocity = {speed.x * 32, speed.y * -32},
                              .angular_velocity = speed.z});
    } else {
      entity.set_position_3d({cell(1, 10) - 4.5F, 2.5F + cell(100, 99), cell(10, 10) - 4.5F});
      const std::array<Vector<Shape3D>, 5> shapes{
          {{Shape3D::box({0.7F, 0.5F, 0.6F})},
           {Shape3D::sphere(0.4F)},
           {place % 2 == 0 ? Shape3D::capsule(0.2F, 0.9F) : Shape3D::cylinder(0.3F, 0.6F)},
           {{.kind = ShapeKind3D::convex,
             .points = {{-0.4F, 0, -0.3F}, {0.4F, 0, -0.3F}, {0, 0, 0.4F}, {0, 0.5F, 0}}}},
           {Shape3D::box({0.8F, 0.2F, 0.3F}), Shape3D::sphere(0.2F, {0, 0.2F, 0})}}};
      add_body(entity, Body3D{.shapes = shapes[kind],
                              .bounce = 0.2F,
                              .fast = place % 50 == 0,
                              .lists_contacts = true,
                              .velocity = speed,
                              .angular_velocity = speed});
    }
    return entity;
  }

  void build_2d() {
    const Shape2D pit{.kind = ShapeKind2D::chain,
                      .points = {{-700, -900}, {-600, 0}, {600, 0}, {700, -900}}};
    add_body(create_entity(), Body2D{.kind = BodyKind::static_, .shapes = {pit}});
    add_body(create_entity(),
             Body2D{.kind = BodyKind::static_, .shapes = {Shape2D::circle(90)}, .trigger = true});
    add_body(create_entity({.position = {200, -20}}), Body2D{.kind = BodyKind::kinematic,
                                                             .shapes = {Shape2D::box({120, 8})},
                                                             .angular_velocity = 2});
    Entity above;
    for (int link = 0; link < 4; ++link) {
      const Entity next = create_entity({.position = {-300 + (20.0F * link), -60}});
      add_body(next, Body2D{.shapes = {Shape2D::box({20, 4})}});
      add_joint(next, Joint2D{.kind = JointKind::hinge,
                              .other = std::exchange(above, next),
                              .anchor = {-10, 0}});
    }
    hero = create_entity();
    add_character(hero, Character2D{});
  }

  void build_3d() {
    const auto at = [](Vec3 position) {
      const Entity entity = create_entity();
      entity.set_position_3d(position);
      return entity;
    };
    add_body(at({0, -0.5F, 0}),
             Body3D{.kind = BodyKind::static_, .shapes = {Shape3D::box({60, 1, 60})}});
    add_body(at({}),
             Body3D{.kind = BodyKind::static_, .shapes = {Shape3D::sphere(2)}, .trigger = true});
    add_body(at({3, 0.4F, 3}), Body3D{.kind = BodyKind::kinematic,
                                      .shapes = {Shape3D::box({4, 0.8F, 0.2F})},
                                      .angular_velocity = {0, 2, 0}});
    Entity above;
    for (int link = 0; link < 4; ++link) {
      const Entity next = at({-4 + (0.6F * link), 1.8F, -3});
      add_body(next, Body3D{.shapes = {Shape3D::box({0.6F, 0.2F, 0.2F})}});
      add_joint(next, Joint3D{.kind = link % 2 == 0 ? JointKind::hinge : JointKind::ball,
                              .other = std::exchange(above, next),
                              .anchor = {-0.3F, 0, 0},
                              .axis = {0, 0, 1}});
    }
    hero = at({});
    add_character(hero, Character3D{});
  }
};

using Hashes = std::vector<std::uint64_t>;

void start_tumble(World& world, bool flat, int count) {
  const Result<> started = world.run([&] { shared<Tumble>().start(flat, count); });
  ASSERT_TRUE(started) << to_string(started.error());
}

Hashes play(World& world, int ticks) {
  Hashes hashes;
  for (int tick = 0; tick < ticks; ++tick) {
    const Result<> stepped = world.step();
    if (!stepped) ADD_FAILURE() << to_string(stepped.error());
    if (!stepped) break;
    hashes.push_back(world.hash());
  }
  return hashes;
}

class Tumbling : public testing::TestWithParam<bool> {};
TW_IN_BOTH_SPACES(Tumbling);

TEST_P(Tumbling, five_hundred_bodies_repeat_from_any_tick_and_end_on_one_hash_everywhere) {
  constexpr int ticks = 80;
  World world({.seed = 6});
  start_tumble(world, GetParam(), 500);
  Hashes hashes;
  Snapshot early;
  Snapshot before;
  // Every tick is restored and repeated, over memory that has been overwritten.
  for (int tick = 0; tick < ticks; ++tick) {
    world.snapshot(before);
    if (tick == 60) world.snapshot(early);
    const Hashes first = play(world, 1);
    world.memory().scribble(0xa5);
    world.restore(before);
    ASSERT_EQ(play(world, 1), first) << "tick " << tick;
    hashes.push_back(first.at(0));
  }
  const Json state = world.to_json();
  EXPECT_GT(state.at(GetParam() ? "physics_2d" : "physics_3d").at("touches").size(), 500U);
  world.restore(early);
  EXPECT_EQ(play(world, ticks - 60), Hashes(hashes.begin() + 60, hashes.end()));
  EXPECT_EQ(to_hex(hashes.back()), GetParam() ? "420aa51f8e254ee4" : "91b9231acf6e105d");
}

TEST_P(Tumbling, worlds_agree_on_other_threads_at_other_addresses_over_other_garbage) {
  std::array<Hashes, 2> runs;
  const auto run = [&](std::size_t which) {
    World world({.seed = 1});
    world.memory().fill_new_blocks_with(which == 0 ? 0x00 : 0xff);
    // Blocks that were freed in a shuffled order are handed out in one.
    std::vector<std::pair<void*, std::size_t>> blocks;
    for (std::size_t block = 0; block < which * 4000; ++block) {
      const std::size_t size_bytes = 16 + (block % 80 * 16);
      blocks.emplace_back(world.memory().allocate(size_bytes), size_bytes);
    }
    Random(which).shuffle(blocks);
    blocks.resize(blocks.size() / 2);
    for (const auto& [block, size_bytes] : blocks) world.memory().free(block, size_bytes);
    start_tumble(world, GetParam(), 100);
    runs.at(which) = play(world, 90);
  };
  std::thread other(run, 1);
  run(0);
  other.join();
  EXPECT_EQ(runs[0], runs[1]);
}

TEST_P(Tumbling, two_loads_of_a_save_agree_and_with_exact_saves_so_does_the_run_itself) {
  for (const bool exact : {false, true}) {
    World world({.seed = 2});
    start_tumble(world, GetParam(), 40);
    ASSERT_TRUE(world.run([&] {
      (GetParam() ? physics_settings_2d().exact_saves : physics_settings_3d().exact_saves) = exact;
    }));
    const std::uint64_t saved_hash = play(world, 45).back();
    const Json save = world.to_json();
    const Hashes played_on = play(world, 25);
    World fresh;
    ASSERT_TRUE(fresh.load(save) && world.load(save));
    EXPECT_EQ(fresh.hash(), saved_hash);
    const Hashes loaded = play(fresh, 25);
    EXPECT_EQ(play(world, 25), loaded);
    EXPECT_EQ(played_on == loaded, exact);
  }
}

}  // namespace
}  // namespace tw::test
