#include <gmock/gmock.h>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/particle_view/particle_view.hpp>
#include <tickwork/particles/particles.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/snapshot.hpp>

namespace tw {
namespace {

using testing::HasSubstr;

// [gameplay]
void explode(tw::Entity bomb) {
  tw::burst("fx/sparks", {.from = bomb, .scale = 2});
  tw::emit_particles(bomb, "fx/smoke").color = tw::Color::rgb(0x404040);
}
// [/gameplay]

struct Bomber {
  Entity bomb;
  TW_FIELDS(bomb)
  void tw_phase(World& world, Phase phase) const {
    if (phase == Phase::update && world.tick() == 5 && bomb) explode(bomb);
  }
};

class ParticleView : public testing::Test {
protected:
  ParticleView() {
    style("fx/smoke", R"({"size": 1, "rate": 60})");
    style("fx/sparks", R"({"size": 1, "count": 30, "speed": [10, 20], "lifetime": 4})");
  }

  void style(Name name, std::string_view text) {
    content.add(read_cooked_particles(name, text).value());
  }
  void step(int count) {
    for (int tick = 0; tick < count; ++tick) {
      const Result<> stepped = world.step();
      ASSERT_TRUE(stepped) << to_string(stepped.error());
    }
  }
  std::vector<Particle> particles() {
    std::vector<Particle> all;
    for_each_particle({.ticks = static_cast<double>(world.tick())},
                      [&](const Particle& each) { all.push_back(each); });
    return all;
  }
  std::vector<float> columns() {
    std::vector<float> all;
    for (const Particle& each : particles()) all.push_back(each.position.x);
    return all;
  }

  Content content;
  World world{{.content = &content}};
  WorldScope scope{world};
};

TEST_F(ParticleView, an_emitter_fills_at_its_rate_and_drains_when_it_stops) {
  content.add_scene(
      "main",
      parse_json(R"({"entities": [{"id": "a", "particles": {"style": "fx/smoke"}}]})", "").value());
  ASSERT_TRUE(load_scene(world, "main"));
  EXPECT_EQ(particles().size(), 0U);
  step(30);
  EXPECT_EQ(particles().size(), 30U);
  step(90);
  EXPECT_EQ(particles().size(), 60U);
  Particles& emitter = find_by_id("a").get(builtin::particles);
  EXPECT_LE(emitter.trail.size(), 3U);
  emitter.emitting = false;
  step(45);
  EXPECT_EQ(particles().size(), 15U);
}

TEST_F(ParticleView, particles_stay_where_they_were_born_and_a_teleport_leaves_no_streak) {
  const Entity rocket = create_entity();
  emit_particles(rocket, "fx/smoke");
  for (int tick = 0; tick < 200; ++tick) {
    rocket.move_by({1, 0});
    step(1);
  }
  EXPECT_NEAR(columns().front(), 140.5, 0.51);
  EXPECT_NEAR(columns().back(), 199.5, 0.51);
  EXPECT_LT(rocket.read(builtin::particles).trail.size(), 80U);
  rocket.teleport({1000, 0});
  step(1);
  EXPECT_EQ(columns().back(), 1000);
}

TEST_F(ParticleView, a_tick_run_again_shows_the_same_particles_and_a_mispredicted_one_none) {
  const Entity bomb = create_entity();
  world.part<Bomber>().bomb = bomb;
  const Snapshot start = world.snapshot();
  step(20);
  const std::vector<float> first = columns();
  EXPECT_EQ(first.size(), 30U + 15);
  world.restore(start);
  step(20);
  EXPECT_EQ(columns(), first);
  step(200);
  EXPECT_EQ(particles().size(), 30U + 60);

  world.restore(start);
  world.part<Bomber>().bomb = {};
  step(20);
  EXPECT_EQ(particles().size(), 0U);
  const std::uint64_t hash = world.hash();
  burst("fx/sparks", {.from = bomb});
  EXPECT_EQ(world.hash(), hash);
}

TEST_F(ParticleView, flight_agrees_with_small_steps_under_gravity_and_drag) {
  style(
      "fx/ball",
      R"({"count": 1, "lifetime": 2, "direction": [1, 0], "cone": 0, "speed": 50, "gravity": [0, 30],
                       "drag": 1.5, "size": [0, 8, 0], "color": ["#ff0000", "#0000ff00"], "frames": [4, 5, 6]})");
  burst("fx/ball", {.at = Vec2{}});
  step(59);
  Vec2 position;
  Vec2 velocity{50, 0};
  for (int count = 0; count < 10'000; ++count) {
    velocity += (Vec2{0, 30} - (velocity * 1.5F)) * 1e-4F;
    position += velocity * 1e-4F;
  }
  const Particle ball = particles().at(0);
  EXPECT_LT(distance(Vec2{ball.position.x, ball.position.y}, position), 0.02);
  EXPECT_LT(distance(Vec2{ball.velocity.x, ball.velocity.y}, velocity), 0.02);
  EXPECT_EQ(ball.size, 8);
  EXPECT_EQ(ball.color, (Color{0.5F, 0, 0.5F, 0.5F}));
  EXPECT_EQ(ball.frame, 5);
}

TEST_F(ParticleView, those_in_3d_are_billboards_within_their_cone_and_those_in_2d_quads) {
  style("fx/jet", R"({"size": 1, "count": 100, "speed": 1, "cone": 0.3, "additive": true})");
  burst("fx/jet", {.at_3d = Vec3{}});
  burst("fx/jet", {.at = Vec2{50, 50}, .amount = 0.5F});
  Drawing drawing(content);
  Scene3D scene(content, drawing);
  Canvas canvas = drawing.world();
  draw_particles({.ticks = 10}, canvas, scene);
  EXPECT_EQ(drawing.world_list.size(), 50U);
  ASSERT_EQ(scene.billboards().size(), 100U);
  Box3 headings;
  for (const auto& each : scene.billboards()) headings.include(normalize(each.position));
  EXPECT_GT(headings.low.y, tw::cos(0.301F));
  EXPECT_GT(min(headings.size().x, headings.size().z), 0.4F);
}

TEST_F(ParticleView, mistakes_are_named) {
  const auto refusal = [](std::string_view text) {
    return to_string(read_cooked_particles("a", text).error());
  };
  EXPECT_THAT(refusal("{}"), HasSubstr("'size'"));
  EXPECT_THAT(refusal(R"({"size": 1, "colour": "#fff"})"), HasSubstr("Did you mean 'color'"));
  EXPECT_THAT(refusal(R"({"size": 1, "lifetime": [1, 2, 3]})"), HasSubstr("'lifetime' must be"));
  EXPECT_THAT(refusal(R"({"size": 1, "rate": 9000, "lifetime": 2})"),
              HasSubstr("particles.too_many"));
  EXPECT_THAT([] { burst("fx/spark", {.at = Vec2{}}); },
              testing::ThrowsMessage<Fault>(HasSubstr("Did you mean 'fx/sparks'")));
}

}  // namespace
}  // namespace tw
