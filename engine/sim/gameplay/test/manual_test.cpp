// The examples of docs/entities.md, as one small game.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/tickwork.hpp>

namespace manual {

// [keys]
inline const tw::Key<tw::Vec2> velocity{"velocity"};
inline const tw::Key<tw::Variable<int>> health{"health"};
inline const tw::Key<tw::Cooldown> reload{"reload"};
inline const tw::Tag enemy{"enemy"};
inline const tw::Tag frozen{"frozen"};
// [/keys]

// [behaviour]
struct Drift : tw::Behaviour<Drift> {
  tw::ValueRef<tw::Vec2> speed;
  TW_FIELDS(speed)

  void init(tw::Entity entity) { speed = entity.ref(velocity); }
  void update(tw::Entity entity) const { entity.move_by(*speed); }
};
// [/behaviour]

// [subscribe]
struct DieAtZero : tw::Behaviour<DieAtZero> {
  void init(tw::Entity entity) { entity.get(health).subscribe<&DieAtZero::on_health>(*this); }
  void on_health(tw::Entity entity, int left) {
    if (left <= 0) entity.kill();
  }
};
// [/subscribe]

// [installer]
struct Mortal : tw::Installer<Mortal> {
  int max_health = 100;
  TW_FIELDS(max_health)

  void install(tw::Entity entity) const {
    entity.set(health, max_health);
    entity.add_behaviour<DieAtZero>();
  }
};
TW_REGISTER(Mortal)
// [/installer]
TW_REGISTER(Drift)

// [query]
void slow_down_enemies() {
  tw::query(enemy, velocity).without(frozen).each([](tw::Vec2& speed) { speed *= 0.5F; });
}
// [/query]

// [proxy]
struct Muzzle : tw::ProxyInterface<Muzzle> {
  virtual void flare() {}
};

struct WhitenBarrel : tw::Proxy<WhitenBarrel, Muzzle> {
  void flare() override { set_flash(entity.slot("barrel"), 1); }
};
TW_REGISTER(WhitenBarrel)
// [/proxy]

// [turret]
struct Turret : tw::Process<Turret> {
  struct Guarding : State {
    void trans(Turret& self) {
      const tw::Entity turret = self.entity();
      const tw::Entity prey = tw::find_closest({.center = turret.position(), .radius = 50},
                                               [](tw::Entity other) { return other.has(enemy); });
      if (prey && turret.get(reload).try_use()) {
        turret.proxy(&Muzzle::flare);
        prey.get(health) -= 10;
      }
    }
  };
  void init() { go_later<Guarding>(); }
};
// [/turret]

namespace {

tw::Content make_content() {
  tw::Content content;
  content.settings.start_scene = "field";
  content.add_sheet({.name = "barrel", .image = "barrel", .frames = {{}}});
  content.add_scene("field", *tw::parse_json(R"({"entities": [
      {"id": "turret", "process": "Turret", "values": {"reload": 5},
       "slots": {"barrel": "barrel"}, "proxies": {"Muzzle": "WhitenBarrel"},
       "children": [{"id": "barrel", "sprite": {"sheet": "barrel"}}]},
      {"id": "raider", "position": [100, 0], "tags": ["enemy"], "footprint": {},
       "installers": {"Mortal": {"max_health": 30}},
       "values": {"velocity": [-10, 0]}, "behaviours": ["Drift"]}]})",
                                             "field.scene.json"));
  return content;
}

TEST(Manual, the_turret_shoots_the_raider_dead_without_the_heap_and_through_a_save_each_tick) {
  const tw::Content content = make_content();
  EXPECT_THAT(tw::check_scenes(content), testing::IsEmpty());
  tw::World world({.content = &content});
  tw::World reloaded({.content = &content});
  ASSERT_TRUE(tw::start_game(world));
  ASSERT_TRUE(world.run([] { slow_down_enemies(); }));
  ASSERT_TRUE(reloaded.load(world.to_json()));

  const tw::ReadScope view(world);
  const tw::Entity raider = tw::find_by_id("raider");
  while (raider.alive() && world.tick() < 100) {
    ASSERT_TRUE(world.step());
    ASSERT_TRUE(reloaded.step());
    ASSERT_EQ(reloaded.hash(), world.hash());
    ASSERT_TRUE(reloaded.load(reloaded.to_json()));
  }
  // In range after 10 ticks at 5 pixels each, and then shot on ticks 11, 16 and 21.
  EXPECT_EQ(world.tick(), 21);
  EXPECT_EQ(tw::find_by_id("barrel").read(tw::builtin::sprite).flash, 1);
}

TEST(StartGame, says_which_scene_is_missing_and_changes_nothing) {
  tw::Content content = make_content();
  tw::World world({.content = &content});
  const std::uint64_t before = world.hash();
  EXPECT_THAT(tw::start_game(world, "feild").error().remedy, testing::HasSubstr("'field'?"));
  content.settings.start_scene = {};
  EXPECT_EQ(tw::start_game(world).error().code, "scene.no_start_scene");
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace manual
