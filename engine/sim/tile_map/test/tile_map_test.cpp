#include <gmock/gmock.h>

#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/snapshot.hpp>
#include <tickwork/tile_map/tile_map.hpp>

namespace tw {
namespace {

using testing::HasSubstr;

/// Cell (1, 0) is a crate, and (2, 0) a slope that rises to the right.
TileMapAsset cave() {
  TileMapAsset map{.name = "maps/cave"};
  map.kinds.push_back(
      {.class_name = "Crate", .properties = {Json::object({{"loot", 3}})}, .solid = true});
  map.kinds.push_back(
      {.shapes = {{.points = {{{1, 0}, {1, 1}, {0, 1}}}, .point_count = 3}}, .size = {16, 16}});
  MapLayer ground{.name = "ground", .bounds = {{0, 0}, {3, 3}}, .chunks = {{}}};
  ground.chunks[0].tiles[1] = {1};
  ground.chunks[0].tiles[2] = {2};
  map.layers = {ground, {.name = "things", .kind = MapLayerKind::objects}};
  map.layers[1].objects = {{.name = "prize",
                            .class_name = "Coin",
                            .position = {10, 20},
                            .size = {4, 4},
                            .properties = {Json::object({{"worth", 5}})}},
                           {.name = "other", .class_name = "prefabs/coin"},
                           {.name = "area", .class_name = "Trigger"}};
  return map;
}

// [break]
int break_crate(tw::Entity level, tw::Vec2 point) {
  const tw::TileMapRef map(level);
  const tw::TileHit hit = map.at(point, "ground");
  if (hit.kind->class_name != tw::Name("Crate")) return 0;
  map.set(hit.layer, hit.cell, tw::Tile{});
  return hit.kind->properties.integer("loot");
}
// [/break]

struct Miner {
  int loot = 0;
  TW_FIELDS(loot)
  void tw_phase(World& /*world*/, Phase phase) {
    if (phase == Phase::update) loot += break_crate(find_by_id("level"), {120, 5});
  }
};

class TileMaps : public testing::Test {
protected:
  TileMaps() {
    content.add(cave());
    content.add_prefab("prefabs/coin", Json::object({{"id", "coin"}}));
  }

  std::string load(std::string_view member) {
    const std::string scene = concat(
        {R"({"entities": [{"id": "level", "position": [100, 0], "tile_map": )", member, "}]}"});
    content.add_scene("main", parse_json(scene, "main.scene.json").value());
    const Result<> loaded = load_scene(world, "main");
    return loaded ? "" : to_string(loaded.error());
  }
  static TileMapRef level() { return TileMapRef(find_by_id("level")); }

  Content content;
  World world{{.content = &content}};
  WorldScope scope{world};
};

TEST_F(TileMaps, answer_for_points_in_the_world) {
  ASSERT_EQ(load(R"({"map": "maps/cave"})"), "");
  EXPECT_EQ(level().at({120, 5}).cell, (IVec2{1, 0}));
  EXPECT_EQ(level().center_of(0, {1, 0}), (Vec2{124, 8}));
  EXPECT_FALSE(level().at({101, 20}));
  EXPECT_EQ(level().at({101, 20}).layer, 0);
  EXPECT_EQ(level().at({99, 20}).layer, -1);
  EXPECT_TRUE(level().solid_at({120, 5}));
  EXPECT_TRUE(level().solid_at({146, 14}));
  EXPECT_FALSE(level().solid_at({134, 2}));
}

TEST_F(TileMaps, a_changed_tile_is_hashed_saved_and_rewound) {
  ASSERT_EQ(load(R"({"map": "maps/cave"})"), "");
  const Snapshot before = world.snapshot();
  const std::uint64_t hash_before = world.hash();
  level().set(0, {-40, 7}, Tile{2}.flipped(Tile::flip_x));
  EXPECT_NE(world.hash(), hash_before);
  static_cast<void>(world.part<Miner>());
  for (int tick = 0; tick < 2; ++tick) ASSERT_TRUE(world.step());
  EXPECT_EQ(world.part<Miner>().loot, 3);

  const std::uint64_t hash_after = world.hash();
  const Json save = world.to_json();
  world.restore(before);
  EXPECT_EQ(level().at(0, {1, 0}), Tile{1});
  EXPECT_EQ(world.hash(), hash_before);

  ASSERT_TRUE(world.load(save));
  EXPECT_EQ(world.hash(), hash_after);
  std::vector<int> columns;
  level().for_each_tile(0, [&](IVec2 cell, Tile /*tile*/) { columns.push_back(cell.x); });
  EXPECT_THAT(columns, testing::ElementsAre(2, -40));
  level().set(0, {1, 0}, Tile{1});
  EXPECT_FALSE(level().changed(0, {1, 0}));
}

TEST_F(TileMaps, objects_are_born_as_the_prefabs_of_their_classes) {
  ASSERT_EQ(load(R"({"map": "maps/cave", "prefabs": {"Coin": "prefabs/coin"}})"), "");
  EXPECT_EQ(entity_count(), 3U);
  EXPECT_EQ(find_entity("prize").position(), (Vec2{112, 22}));
  EXPECT_EQ(map_object_of(find_entity("prize"))->properties.integer("worth"), 5);
  EXPECT_EQ(find_entity("other").prefab(), Name("prefabs/coin"));
  ASSERT_EQ(load(R"({"map": "maps/cave", "spawn": false})"), "");
  EXPECT_EQ(entity_count(), 1U);
}

TEST_F(TileMaps, a_wrong_name_gets_the_nearest_right_one) {
  EXPECT_THAT(load(R"({"map": "maps/cav"})"), HasSubstr("Did you mean 'maps/cave'"));
  EXPECT_THAT(load(R"({"map": "maps/cave", "prefabs": {"Coin": "prefabs/con"}})"),
              HasSubstr("Did you mean 'prefabs/coin'"));
  ASSERT_EQ(load(R"({"map": "maps/cave"})"), "");
  EXPECT_THAT([] { return level().layer("grund"); },
              testing::ThrowsMessage<Fault>(HasSubstr("Did you mean 'ground'")));
}

TEST_F(TileMaps, a_map_that_would_spawn_itself_for_ever_is_refused) {
  content.add_prefab(
      "prefabs/coin",
      parse_json(R"({"id": "coin", "tile_map": {"map": "maps/cave"}})", "coin").value());
  EXPECT_THAT(load(R"({"map": "maps/cave"})"), HasSubstr("map.spawns_itself"));
}

}  // namespace
}  // namespace tw
