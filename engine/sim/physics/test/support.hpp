#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/physics/physics_2d.hpp>
#include <tickwork/physics/physics_3d.hpp>
#include <tickwork/process/passes.hpp>
#include <tickwork/process/process.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline std::string journal;

inline void note(TextPieces pieces) {
  const AllowHeap allow;
  journal += concat({journal.empty() ? "" : " ", concat(pieces)});
}

/// Notes each message of physics: "ball+floor", "ball-floor", "ball>zone" and "ball<zone".
struct Listener : Process<Listener> {
  float last_speed = 0;
  float last_rise = 0;
  TW_FIELDS(last_speed, last_rise)

  struct Listening : State {};
  void init() { go_later<Listening>(); }

  static Name name_of(Entity entity) { return entity.alive() ? entity.name() : Name("dead"); }
  bool began(Entity self, Entity other, float speed, float rise) {
    last_speed = speed;
    last_rise = rise;
    note({self.name(), '+', name_of(other)});
    return true;
  }
  bool on_event(const ContactBegan2D& hit) {
    return began(hit.self, hit.other, hit.speed / 32, -hit.normal.y);
  }
  bool on_event(const ContactBegan3D& hit) {
    return began(hit.self, hit.other, hit.speed, hit.normal.y);
  }
  bool on_event(const ContactEnded& end) {
    note({end.self.name(), '-', name_of(end.other)});
    return true;
  }
  bool on_event(const TriggerEntered& entry) {
    note({name_of(entry.visitor), '>', name_of(entry.trigger)});
    return true;
  }
  bool on_event(const TriggerLeft& exit) {
    note({name_of(exit.visitor), '<', name_of(exit.trigger)});
    return true;
  }
  bool on_event(const JointBroke& /*broke*/) {
    note({"broke"});
    return true;
  }
};

/// Lets a test act in each tick, where the heap guard watches.
struct TestScript {
  static constexpr int tw_order = 15;
  static inline FunctionRef<void()> body;

  static void run(Phase phase) {
    if (phase == Phase::update && body) body();
  }
  void tw_phase(World& /*world*/, Phase phase) { run(phase); }
};

class WorldTest : public testing::Test {
protected:
  WorldTest() {
    journal.clear();
    static_cast<void>(world.part<TestScript>());
  }

  /// `each` runs in every one of the ticks, before physics does.
  void step(int count = 1, FunctionRef<void()> each = {}) {
    TestScript::body = each;
    Result<> outcome;
    for (int tick = 0; tick < count && outcome; ++tick) outcome = world.step();
    TestScript::body = {};
    ASSERT_TRUE(outcome) << to_string(outcome.error());
  }
  /// The fault that `body` and a tick after it cause, as text. The world is left as it was.
  std::string fault_of(FunctionRef<void()> body) {
    const Snapshot before = world.snapshot();
    const Result<> outcome = world.run([&] { body(); }).and_then([&] { return world.step(); });
    world.restore(before);
    return outcome ? "no fault" : to_string(outcome.error());
  }
  void reload() {
    const std::uint64_t before = world.hash();
    const Result<> outcome = world.load(world.to_json());
    ASSERT_TRUE(outcome) << to_string(outcome.error());
    ASSERT_EQ(world.hash(), before);
  }
  static std::string take_journal() { return std::exchange(journal, {}); }

  Content content;
  World world{{.content = &content}};
  WorldScope scope{world};
};

/// Runs a test in 2D and in 3D. Its numbers are metres in a side view with y up, which these
/// functions turn into the space's own. Angles are anticlockwise.
class SpaceTest : public WorldTest, public testing::WithParamInterface<bool> {
protected:
  static constexpr float pixels = 32;

  SpaceTest() {
    if (flat()) physics_settings_2d().gravity = in_2d({0, -10});
    if (!flat()) physics_settings_3d().gravity = {0, -10, 0};
  }

  static bool flat() { return GetParam(); }
  static float metre() { return flat() ? pixels : 1; }
  /// What an anticlockwise angle is multiplied by.
  static float turning() { return flat() ? -1 : 1; }
  static Vec2 in_2d(Vec2 at) { return {at.x * pixels, at.y * -pixels}; }
  static Vec3 in_3d(Vec2 at) { return {at.x, at.y, 0}; }
  static Vec2 seen(Vec2 at) { return {at.x / pixels, at.y / -pixels}; }
  static Vec2 seen(Vec3 at) { return {at.x, at.y}; }
  static void put(Vec2& field, Vec2 value) { field = in_2d(value); }
  static void put(Vec3& field, Vec2 value) { field = in_3d(value); }
  static void put_spin(float& field, float spin) { field = -spin; }
  static void put_spin(Vec3& field, float spin) { field = {0, 0, spin}; }

  static Vec2 at(Entity entity) {
    return flat() ? seen(entity.position()) : seen(entity.position_3d());
  }
  static float angle(Entity entity) {
    return flat() ? -entity.rotation() : angle_of(seen(entity.rotation_3d() * Vec3{1, 0, 0}));
  }
  static void move(Entity entity, Vec2 to) {
    flat() ? entity.set_position(in_2d(to)) : entity.set_position_3d(in_3d(to));
  }
  static void turn(Entity entity, float to) {
    flat() ? entity.set_rotation(-to) : entity.set_rotation_3d(Quat::around({0, 0, 1}, to));
  }
  static Entity place(Name name, Vec2 where, float turned = 0) {
    const Entity entity = create_entity({.name = name});
    move(entity, where);
    turn(entity, turned);
    return entity;
  }

  template <class Use>
  static auto body(Entity entity, Use use) {
    return flat() ? use(entity.get(builtin::body_2d)) : use(entity.get(builtin::body_3d));
  }
  template <class Use>
  static auto character(Entity entity, Use use) {
    return flat() ? use(entity.get(builtin::character_2d)) : use(entity.get(builtin::character_3d));
  }
  static Vec2 velocity(Entity entity) {
    return body(entity, [](auto& it) { return seen(it.velocity); });
  }
  static void launch(Entity entity, Vec2 speed) {
    body(entity, [&](auto& it) { put(it.velocity, speed); });
  }
  static bool asleep(Entity entity) {
    return body(entity, [](auto& it) { return it.asleep; });
  }

  static Entity box(Name name, BodyKind kind, Vec2 where, Vec2 size = {1, 1}, float turned = 0) {
    const Entity entity = place(name, where, turned);
    const Vec3 solid{size.x, size.y, kind == BodyKind::dynamic ? 1 : max(size.x, 8.0F)};
    if (flat()) add_body(entity, Body2D{.kind = kind, .shapes = {Shape2D::box(size * pixels)}});
    if (!flat()) add_body(entity, Body3D{.kind = kind, .shapes = {Shape3D::box(solid)}});
    return entity;
  }
  static Entity crate(Vec2 where) { return box("crate", BodyKind::dynamic, where); }
  static Entity wall(Vec2 where, Vec2 size, float turned = 0) {
    return box("wall", BodyKind::static_, where, size, turned);
  }
  /// Its top is at 0.
  static Entity floor() { return box("floor", BodyKind::static_, {0, -0.5F}, {200, 1}); }
  static Entity ball(Vec2 where, float radius = 0.5F) {
    const Entity entity = place("ball", where);
    if (flat()) add_body(entity, Body2D{.shapes = {Shape2D::circle(radius * pixels)}});
    if (!flat()) add_body(entity, Body3D{.shapes = {Shape3D::sphere(radius)}});
    return entity;
  }
  static Vector<Entity> touching(Entity entity) {
    return flat() ? touching_2d(entity) : touching_3d(entity);
  }
};

inline std::string space_name(const testing::TestParamInfo<bool>& info) {
  return info.param ? "in_2d" : "in_3d";
}

}  // namespace tw::test

#define TW_IN_BOTH_SPACES(suite) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Bool(), ::tw::test::space_name)
