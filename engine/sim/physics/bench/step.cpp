// clang-format off
#include <tickwork/physics/exact_math.hpp>
#include <box2d_prelude.hpp>
// clang-format on

#include <box2d/box2d.h>
#include <btBulletDynamicsCommon.h>

#include <tickwork/bench/bench.hpp>
#include <tickwork/physics/physics_2d.hpp>
#include <tickwork/physics/physics_3d.hpp>
#include <tickwork/state/current_world.hpp>

// The same pile of boxes and balls, which may not sleep, through the engine and through the
// library's own interface. Ours is a whole tick. The library is the same build on both sides, and
// its memory on the bare side comes from a world that is never stepped.

namespace tw::bench {
namespace {

constexpr int body_count = 500;
constexpr float step_seconds = 1.0F / 60;
constexpr float pixels = 32;

struct Thing {
  Vec3 position;
  Vec3 size;  ///< Zero for a ball.
  bool fixed = false;
};
constexpr float ball_radius = 0.4F;

std::vector<Thing> pile(bool flat) {
  const int columns = flat ? 25 : 7;
  const int rows = flat ? 1 : 7;
  const float side = (static_cast<float>(columns) / 2) + 0.7F;
  std::vector<Thing> things{{{0, -0.5F, 0}, {40, 1, 40}, true}};
  for (const float way : {-side, side}) {
    things.push_back({{way, 15, 0}, {1, 30, 40}, true});
    if (!flat) things.push_back({{0, 15, way}, {40, 30, 1}, true});
  }
  for (int index = 0; index < body_count; ++index) {
    const auto along = [&](int cell, int count) {
      return static_cast<float>(cell % count) - (static_cast<float>(count - 1) / 2) +
             (tw::sin(static_cast<float>(index * count)) / 8);
    };
    const int layer = index / (columns * rows);
    things.push_back(
        {{along(index, columns), 0.6F + static_cast<float>(layer), along(index / columns, rows)},
         index % 2 == 0 ? Vec3{0.7F, 0.7F, 0.7F} : Vec3{}});
  }
  return things;
}

void add_ours(const Thing& thing, bool flat) {
  const BodyKind kind = thing.fixed ? BodyKind::static_ : BodyKind::dynamic;
  const bool is_ball = thing.size == Vec3{};
  const Entity entity =
      create_entity({.position = Vec2{thing.position.x, -thing.position.y} * pixels});
  if (flat) {
    const Shape2D shape = is_ball ? Shape2D::circle(ball_radius * pixels)
                                  : Shape2D::box(Vec2{thing.size.x, thing.size.y} * pixels);
    physics_settings_2d().gravity = {0, 9.81F * pixels};
    add_body(entity, Body2D{.kind = kind, .shapes = {shape}, .can_sleep = false});
  } else {
    const Shape3D shape = is_ball ? Shape3D::sphere(ball_radius) : Shape3D::box(thing.size);
    entity.set_position_3d(thing.position);
    add_body(entity, Body3D{.kind = kind, .shapes = {shape}, .can_sleep = false});
  }
}

struct BareBox2D {
  b2World world{{0, 9.81F}};

  void add(const Thing& thing) {
    b2BodyDef body;
    body.type = thing.fixed ? b2_staticBody : b2_dynamicBody;
    body.position = {thing.position.x, -thing.position.y};
    body.angularDamping = 0.05F;
    body.allowSleep = false;
    b2CircleShape ball;
    ball.m_radius = ball_radius;
    b2PolygonShape box;
    box.SetAsBox(thing.size.x / 2, thing.size.y / 2);
    b2FixtureDef fixture;
    fixture.shape = thing.size == Vec3{} ? static_cast<b2Shape*>(&ball) : &box;
    fixture.density = 2;
    fixture.friction = 0.5F;
    world.CreateBody(&body)->CreateFixture(&fixture);
  }
  void step() { world.Step(step_seconds, 8, 3); }
};

struct BareBullet {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase bodies;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &bodies, &solver, &configuration};

  void add(const Thing& thing) {
    const btVector3 half(thing.size.x / 2, thing.size.y / 2, thing.size.z / 2);
    btCollisionShape* shape = nullptr;
    if (thing.size == Vec3{}) shape = new btSphereShape(ball_radius);
    if (thing.size != Vec3{}) shape = new btBoxShape(half);
    const float mass = thing.fixed ? 0 : 1;
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
    shape->calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform.setOrigin({thing.position.x, thing.position.y, thing.position.z});
    info.m_friction = tw::sqrt(0.5F);
    info.m_angularDamping = 0.05F;
    auto* body = new btRigidBody(info);
    if (!thing.fixed) body->setActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(body);
  }
  void step() { world.stepSimulation(step_seconds, 0); }
};

template <class Bare>
Row measure(bool flat, const char* variant, const char* library) {
  World ours;
  World memory;
  const WorldScope scope(memory);
  Bare& bare = *world_new<Bare>();
  for (const Thing& thing : pile(flat)) {
    TW_ASSERT(ours.run([&] { add_ours(thing, flat); }));
    bare.add(thing);
  }
  const auto step_ours = [&] { TW_ASSERT(ours.step()); };
  for (int tick = 0; tick < 150; ++tick) {
    step_ours();
    bare.step();
  }
  const Pair best = best_ns_in_turns(step_ours, [&] { bare.step(); }, {.runs = 6, .calls = 4});
  return {variant, best.ours / 1000, best.baseline / 1000, "us", library, 1.2};
}

}  // namespace

TW_BENCH(physics) {
  report.add(measure<BareBullet>(false, "", "bare Bullet"));
  report.add(measure<BareBox2D>(true, "2d", "bare Box2D"));
}

}  // namespace tw::bench
