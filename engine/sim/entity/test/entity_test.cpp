#include <algorithm>
#include <map>
#include <random>
#include <vector>

#include <tickwork/entity/drawing.hpp>
#include <tickwork/entity/filter.hpp>
#include <tickwork/entity/inspect.hpp>
#include <tickwork/entity/spatial.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

const Key<Filter> watched{"watched"};

using Values = WorldTest;
using Hierarchy = WorldTest;
using Queries = WorldTest;
using Sprites = WorldTest;
using Spatial = WorldTest;
using Saves = WorldTest;

std::vector<Entity> listed(std::span<const Entity> entities) {
  return {entities.begin(), entities.end()};
}

TEST_F(Values, can_be_added_set_read_and_removed) {
  const Entity hero = create_entity();
  EXPECT_EQ(hero.try_get(health), nullptr);
  hero.add(health, 10);
  hero.set(armour, 2);
  hero.set(armour, 3);
  hero.get(health) -= 1;
  EXPECT_EQ(hero.read(health), 9);
  EXPECT_EQ(hero.read(armour), 3);
  EXPECT_TRUE(hero.remove(health));
  EXPECT_FALSE(hero.remove(health));
  EXPECT_FALSE(hero.has(health));
  EXPECT_TRUE(hero.has(armour));
}

template <class K, class V>
concept Settable = requires(Entity entity, const K& key, V value) { entity.set(key, value); };
static_assert(Settable<Key<int>, int> && !Settable<Key<int>, Vec2>);

TEST_F(Values, misuse_names_the_entity_and_the_key) {
  const Entity hero = create_entity({.name = "hero"});
  EXPECT_THAT(fault_of([&] { hero.get(health) = 1; }), HasSubstr("hero#1 has no value 'health'"));
  hero.add(health);
  EXPECT_THAT(fault_of([&] { hero.add(health); }), HasSubstr("entity.duplicate_value"));
  hero.kill();
  EXPECT_THAT(fault_of([&] { hero.set(health, 1); }),
              HasSubstr("'health' of entity#1, which is dead"));
  EXPECT_THAT(fault_of([&] { Entity().move_by({1, 1}); }), HasSubstr("an empty handle"));
}

TEST_F(Values, a_view_can_read_but_not_write) {
  const Entity hero = create_entity({.position = {3, 4}});
  hero.set(health, 5);
  const ReadScope view(world);
  EXPECT_EQ(hero.read(health), 5);
  EXPECT_EQ(hero.position(), (Vec2{3, 4}));
  EXPECT_EQ(query(health).first(), hero);
  EXPECT_THROW(static_cast<void>(hero.get(health)), Fault);
  EXPECT_THROW(hero.kill(), Fault);
  EXPECT_THROW(query(health).each([](int&) {}), Fault);
}

TEST_F(Values, a_reference_lasts_the_tick_whatever_else_happens) {
  in_tick([&] {
    const Entity first = create_entity();
    const Entity second = create_entity();
    first.set(motto, "a motto that is too long to be stored inline");
    const String& removed = first.get(motto);
    int& kept = second.set(health, 1);
    first.kill();
    for (int count = 0; count < 1000; ++count) create_entity().set(health, 7);
    kept = 2;
    EXPECT_EQ(second.read(health), 2);
    EXPECT_TRUE(removed.ends_with("inline"));
  });
}

TEST_F(Values, a_dead_handle_never_comes_back_however_often_its_place_is_used) {
  const Entity first = create_entity();
  first.kill();
  for (int birth = 0; birth < 9000; ++birth) {
    const Entity later = create_entity();
    ASSERT_FALSE(first.alive());
    ASSERT_LE(later.index(), 3U);
    later.kill();
  }
  save_and_load();
}

TEST_F(Values, a_value_ref_follows_its_value_and_faults_once_that_is_gone) {
  const Entity doomed = create_entity();
  const Entity hero = create_entity({.name = "hero"});
  doomed.set(health, 1);
  hero.set(health, 2);
  const ValueRef<int> ref = hero.ref(health);
  const int* before = &*ref;
  doomed.kill();
  step();
  EXPECT_NE(&*ref, before);
  EXPECT_EQ(&*ref, &hero.get(health));
  hero.remove(health);
  EXPECT_FALSE(ref.valid());
  EXPECT_THAT(fault_of([&] { *ref = 1; }), HasSubstr("hero#2 has no value 'health'"));
  hero.set(health, 9);
  EXPECT_EQ(*ref, 9);
  EXPECT_THAT(fault_of([&] { *ValueRef<int>() = 1; }), HasSubstr("entity.unbound_ref"));
}

TEST_F(Values, can_be_listed_by_name) {
  const Entity hero = create_entity();
  hero.set(health, 5);
  hero.add(enemy);
  const std::vector<ListedValue> values = list_values(hero);
  ASSERT_EQ(values.size(), 3U);
  EXPECT_EQ(values[0].key, Name("enemy"));
  EXPECT_EQ(values[0].type, nullptr);
  EXPECT_EQ(to_json(*values[1].type, values[1].value), Json(5));
  EXPECT_EQ(values[2].key, builtin::transform.name);
}

TEST_F(Hierarchy, keeps_children_in_order_and_finds_them_by_path) {
  const Entity body = create_entity({.name = "body"});
  const Entity arm = create_entity({.name = "arm", .parent = body});
  const Entity leg = create_entity({.parent = body});
  const Entity head = create_entity({.parent = body});
  const Entity hand = create_entity({.name = "hand", .parent = arm});
  EXPECT_THAT(body.descendants(), ElementsAre(arm, hand, leg, head));
  EXPECT_EQ(body.child("arm/hand"), hand);
  EXPECT_EQ(body.child("hand"), Entity());
  EXPECT_EQ(find_entity("hand"), hand);
  leg.set_parent(body);
  EXPECT_THAT(body.children(), ElementsAre(arm, head, leg));
  arm.kill();
  EXPECT_FALSE(hand.alive());
  EXPECT_THAT(body.children(), ElementsAre(head, leg));
  EXPECT_THAT(fault_of([&] { body.set_parent(head); }), HasSubstr("entity.cycle"));
}

TEST_F(Hierarchy, places_children_relative_to_their_parents) {
  const Entity ship = create_entity({.position = {10, 0}, .rotation = pi / 2, .scale = {2, 2}});
  const Entity gun = create_entity({.parent = ship, .position = {5, 0}});
  EXPECT_LT(distance(gun.position(), {10, 10}), 1e-4F);
  gun.set_position({0, 0});
  EXPECT_LT(distance(gun.transform().position, {0, 5}), 1e-4F);
  gun.set_parent_in_place({});
  EXPECT_LT(length(gun.position()), 1e-4F);
  EXPECT_EQ(gun.transform().scale, (Vec2{2, 2}));
  EXPECT_EQ(gun.rotation(), pi / 2);
}

TEST_F(Hierarchy, depth_is_no_limit) {
  const Entity top = create_entity();
  Entity bottom = top;
  for (int depth = 0; depth < 30'000; ++depth) {
    bottom = create_entity({.parent = bottom, .position = {1, 0}});
  }
  EXPECT_EQ(bottom.position().x, 30'000);
  top.kill();
  EXPECT_EQ(entity_count(), 0U);
}

TEST_F(Queries, go_in_the_order_in_which_entities_got_the_first_key) {
  const Entity a = create_entity();
  const Entity b = create_entity();
  const Entity c = create_entity();
  for (const Entity entity : {c, a, b}) entity.set(health, static_cast<int>(entity.raw()));
  for (const Entity entity : {b, c}) entity.add(enemy);
  c.add(frozen);
  EXPECT_THAT(query(health).entities(), ElementsAre(c, a, b));
  EXPECT_THAT(query(health).with(enemy).entities(), ElementsAre(c, b));
  EXPECT_THAT(query(enemy, health).entities(), ElementsAre(b, c));
  EXPECT_EQ(query(health).without(frozen).count(), 2U);
  EXPECT_EQ(query(health, armour).first(), Entity());
  query(enemy, health).each([](Entity entity, int& value) { note({entity.raw(), '=', value}); });
  EXPECT_EQ(take_journal(), "2=2 3=3");
  save_and_load();
  EXPECT_THAT(query(health).entities(), ElementsAre(c, a, b));
}

TEST_F(Queries, allow_any_change_from_inside_the_loop) {
  Vector<Entity> all;
  for (int index = 0; index < 6; ++index) all.emplace_back(create_entity()).set(health, index);
  for (const int index : {0, 1, 2, 4, 5}) all[index].set(armour, index);
  in_tick([&] {
    query(health, armour).each([&](Entity entity, int value, int plate) {
      note({value, '/', plate});
      if (value != 0) return;
      entity.kill();
      all[1].kill();
      all[2].remove(armour);
      all[3].set(armour, 33);
      all[4].remove(armour);
      all[4].set(armour, 44);
      const Entity newborn = create_entity();
      newborn.set(health, 9);
      newborn.set(armour, 9);
    });
  });
  EXPECT_EQ(take_journal(), "0/0 3/33 4/44 5/5");
}

TEST_F(Queries, a_filter_reports_who_entered_and_left) {
  const Entity watcher = create_entity();
  const Entity a = create_entity();
  const Entity b = create_entity();
  watcher.set(watched, query(enemy).without(frozen));
  b.add(enemy);
  a.add(enemy);
  step();
  EXPECT_THAT(listed(watcher.read(watched).entered()), ElementsAre(a, b));
  save_and_load();
  step();
  EXPECT_THAT(listed(watcher.read(watched).entered()), IsEmpty());
  a.add(frozen);
  step();
  EXPECT_THAT(listed(watcher.read(watched).left()), ElementsAre(a));
  EXPECT_THAT(listed(watcher.read(watched).members()), ElementsAre(b));
  b.kill();
  step();
  EXPECT_THAT(listed(watcher.read(watched).left()), ElementsAre(b));
  step();
  EXPECT_THAT(listed(watcher.read(watched).left()), IsEmpty());
}

TEST_F(Sprites, a_clip_shows_each_step_for_its_ticks_and_stands_still_while_paused) {
  const Entity hero = create_entity();
  hero.set(builtin::sprite, {.sheet = "art/hero"});
  const auto show = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      step();
      note({hero.sprite().frame});
    }
    return take_journal();
  };
  hero.play("run");
  EXPECT_EQ(show(3), "0 0 1");
  hero.play("run");
  block(mask::pausable);
  EXPECT_EQ(show(2), "1 1");
  unblock(mask::pausable);
  EXPECT_EQ(show(2), "1 0");
  hero.play("die");
  EXPECT_EQ(show(2), "2 3");
  EXPECT_FALSE(hero.clip_finished());
  EXPECT_EQ(show(2), "3 3");
  EXPECT_TRUE(hero.clip_finished());
  EXPECT_THAT(fault_of([&] { hero.play("rnu"); }), HasSubstr("Did you mean 'run'?"));
}

TEST_F(Sprites, drawing_sees_the_visible_ones_in_the_world_and_the_best_camera) {
  EXPECT_FALSE(active_camera(world));
  const Entity ship = create_entity({.position = {10, 0}});
  for (int index = 0; index < 300; ++index) {
    create_entity({.parent = ship, .position = {0, static_cast<float>(index)}})
        .set(builtin::sprite, {.sheet = "art/hero", .visible = index % 2 == 0});
  }
  ship.teleport({20, 0});
  float next_y = 0;
  for_each_sprite(world, [&](const PlacedSprite& placed) {
    EXPECT_EQ(placed.transform.position, (Vec2{20, next_y}));
    EXPECT_EQ(placed.transform.teleports, 1U);
    next_y += 2;
  });
  EXPECT_EQ(next_y, 300);
  ship.set(builtin::camera, {.zoom = 2, .offset = {1, 1}, .priority = 1});
  create_entity().add(builtin::camera);
  create_entity().set(builtin::camera, {.priority = 2, .active = false});
  EXPECT_EQ(active_camera(world)->position, (Vec2{21, 1}));
}

Entity place(Vec2 position, float radius = 0, std::uint32_t layers = 1) {
  const Entity entity = create_entity({.position = position});
  entity.set(builtin::footprint, {radius, layers});
  return entity;
}

TEST_F(Spatial, ties_go_to_the_lowest_id_and_the_dead_are_never_found) {
  const Entity right = place({5, 0});
  const Entity left = place({-5, 0});
  const Entity other_layer = place({1, 0}, 0, 2);
  in_tick([&] {
    EXPECT_EQ(find_closest({}), other_layer);
    EXPECT_EQ(find_closest({.layers = 1}), right);
    EXPECT_EQ(find_closest({.radius = 4, .layers = 1}), Entity());
    EXPECT_EQ(find_closest({.ignore = other_layer}, [&](Entity at) { return at != right; }), left);
    right.kill();
    EXPECT_EQ(find_nearby<4>({}).size(), 2U);
    const Entity newborn = place({0, 0});
    EXPECT_EQ(find_closest({}), other_layer);
    refresh_spatial_index();
    EXPECT_EQ(find_closest({}), newborn);
  });
}

std::vector<Entity> nearest_by_brute_force(const Search& search) {
  const AllowHeap allow;
  std::vector<std::pair<float, Entity>> matches;
  query(builtin::footprint).read([&](Entity entity, const Footprint& footprint) {
    const float squared = distance_squared(search.center, entity.position());
    const float limit = search.radius + footprint.radius;
    if ((footprint.layers & search.layers) != 0 && squared <= limit * limit) {
      matches.emplace_back(squared, entity);
    }
  });
  std::sort(matches.begin(), matches.end());
  std::vector<Entity> entities;
  entities.reserve(matches.size());
  for (const auto& match : matches) entities.push_back(match.second);
  return entities;
}

TEST_F(Spatial, the_index_agrees_with_brute_force_among_strays_giants_and_ties) {
  std::mt19937 random(7);
  const auto below = [&](unsigned limit) { return static_cast<float>(random() % limit); };
  for (int index = 0; index < 400; ++index) {
    place({below(60) * 8, below(20) * 8}, index % 50 == 0 ? 150 : below(6), 1U << (random() % 3));
  }
  place({1e30F, -1e30F});
  place({std::numeric_limits<float>::quiet_NaN(), 0});
  place({-5000, 40}, 1, 8);
  const auto compare = [&] {
    for (int round = 0; round < 60; ++round) {
      const Search search{{below(700) - 100, below(300) - 100},
                          round % 4 == 0 ? infinity : below(90),
                          static_cast<std::uint32_t>(1 + random() % 15)};
      const auto nearest = find_nearby<5>(search);
      const Vector<Entity> all = find_all(search);
      const AllowHeap allow;
      std::vector<Entity> expected = nearest_by_brute_force(search);
      EXPECT_THAT(all, testing::UnorderedElementsAreArray(expected));
      expected.resize(std::min<std::size_t>(expected.size(), 5));
      EXPECT_EQ(listed(nearest), expected);
    }
  };
  in_tick(compare);
  compare();
}

TEST(FixedBuffer, refuses_what_does_not_fit_from_code_and_from_files) {
  using Pair = FixedBuffer<int, 2>;
  Pair pair;
  EXPECT_TRUE(pair.push_back(4) && pair.push_back(5));
  EXPECT_FALSE(pair.push_back(6));
  EXPECT_THROW(static_cast<void>(pair[2]), Fault);
  EXPECT_EQ(to_json(pair), Json::array({4, 5}));
  EXPECT_TRUE(from_json<Pair>(Json::array({7}))->contains(7));
  EXPECT_FALSE(from_json<Pair>(Json::array({1, 2, 3})));
}

TEST_F(Spatial, a_rectangle_finds_what_touches_it) {
  const Entity inside = place({5, 5});
  const Entity overlapping = place({12, 5}, 3);
  place({13, 13}, 4);
  in_tick([&] {
    const Vector<Entity> found = find_in_rect({0, 0, 10, 10});
    const AllowHeap allow;
    EXPECT_THAT(found, ElementsAre(inside, overlapping));
  });
}

TEST_F(Spatial, a_sensor_reports_who_entered_and_left_its_layers) {
  const Entity tower = place({0, 0}, 1, 2);
  tower.set(builtin::sensor, {.radius = 10, .layers = 2});
  const Entity runner = place({20, 0}, 1, 2);
  place({1, 1});
  const auto sensor = [&]() -> const Sensor& { return tower.read(builtin::sensor); };
  step();
  EXPECT_THAT(listed(sensor().inside()), IsEmpty());
  runner.set_position({11, 0});
  step();
  EXPECT_THAT(listed(sensor().entered()), ElementsAre(runner));
  save_and_load();
  step();
  EXPECT_THAT(listed(sensor().entered()), IsEmpty());
  EXPECT_THAT(listed(sensor().inside()), ElementsAre(runner));
  runner.kill();
  step();
  EXPECT_THAT(listed(sensor().left()), ElementsAre(runner));
}

struct Regenerate : Behaviour<Regenerate> {
  ValueRef<int> hit_points;
  TW_FIELDS(hit_points)
  void init(Entity entity) { hit_points = entity.ref(health); }
  void update(Entity entity) const {
    if (hit_points.valid()) *hit_points += static_cast<int>(entity.index());
  }
};

/// One random change to the current world. It depends only on `number` and on declared state.
void churn(std::uint64_t number) {
  const Vector<Entity> all = query(builtin::transform).entities();
  const Entity one = all.empty() ? create_entity() : all[(number >> 8U) % all.size()];
  const Entity other = all.empty() ? one : all[(number >> 32U) % all.size()];
  const auto action = number % 12;
  if (action <= 2) create_entity({.parent = action == 0 ? one : Entity()}).set(health, 1);
  if (action == 3) one.kill();
  if (action == 4) one.set(motto, String(number % 40, 'x'));
  if (action == 5 && !one.remove(health)) one.set(health, 5);
  if (action == 6 && !one.remove(enemy)) one.add(enemy);
  if (action == 7) one.set(target, other);
  if (action == 8 && one != other && other.first_child() == Entity()) other.set_parent(one);
  if (action == 9 && !one.remove_behaviour<Regenerate>() && one.has(health)) {
    one.add_behaviour<Regenerate>();
  }
  if (action == 10) one.set_enabled(!one.enabled());
  if (action == 11) {
    int rank = 0;
    query(enemy, health).each([&](Entity entity, int& value) {
      value = value % 1000 + ++rank;
      if (value % 7 == 0) entity.kill();
    });
  }
}

TEST_F(Saves, a_world_that_is_loaded_now_and_then_keeps_the_hashes_of_one_that_never_is) {
  const Snapshot start = world.snapshot();
  std::vector<std::uint64_t> hashes;
  for (const bool loading : {false, true}) {
    world.restore(start);
    std::mt19937_64 random(11);
    for (std::size_t tick = 0; tick < 300; ++tick) {
      in_tick([&] {
        for (int change = 0; change < 8; ++change) churn(random());
      });
      if (loading && tick % 23 == 0) save_and_load();
      if (!loading) hashes.push_back(world.hash());
      ASSERT_EQ(world.hash(), hashes[tick]) << "tick " << tick;
    }
    EXPECT_GT(entity_count(), 128U);
  }
  EXPECT_EQ(world.heap_allocation_count(), 0U);
}

TEST_F(Saves, a_difference_has_a_path_that_names_entity_and_key) {
  const Entity hero = create_entity({.name = "hero"});
  hero.set(health, 5);
  const Json before = world.to_json();
  const std::uint64_t hash = world.hash();
  hero.set(health, 4);
  EXPECT_NE(world.hash(), hash);
  const std::vector<FieldDifference> differences = diff_states(before, world.to_json());
  ASSERT_EQ(differences.size(), 1U);
  EXPECT_EQ(to_string(differences[0]), "entities.hero#1.values.health: 5 -> 4");
}

TEST_F(Saves, one_that_no_world_could_have_written_is_refused) {
  const Entity parent = create_entity({.name = "a"});
  create_entity({.name = "b", .parent = parent});
  const Json good = world.to_json();
  const auto code_after = [&](auto damage) {
    Json state = good;
    damage(state.at("entities"));
    const Result<> outcome = world.load(state);
    EXPECT_EQ(world.to_json(), good);
    return outcome ? "loaded" : outcome.error().code;
  };
  const std::string refused = "entity.bad_state";
  EXPECT_EQ(code_after([](Json& all) { all.at("b#2").set("children", Json::array({1})); }),
            refused);
  EXPECT_EQ(code_after([](Json& all) { all.at("a#1").set("children", Json::array({9})); }),
            refused);
  EXPECT_EQ(code_after([](Json& all) { all.set("free_ids", Json::array({2})); }), refused);
  EXPECT_EQ(code_after([](Json& all) { all.set("c#1", Json::object()); }), refused);
  EXPECT_EQ(code_after([](Json& all) { all.set("places", 4'000'000'000U); }), refused);
  EXPECT_EQ(code_after([](Json& all) { all.at("a#1").set("values", json_of(R"({"gone": 1})")); }),
            "loaded");
}

}  // namespace
}  // namespace tw::test
