#include "support.hpp"

namespace tw::test {
namespace {

constexpr std::string_view ldtk_definitions = R"("jsonVersion": "1.5.3", "defs": {
  "tilesets": [{"uid": 1, "identifier": "Set", "relPath": "../art/tiles.png", "pxWid": 32, "pxHei": 32,
                "tileGridSize": 8, "padding": 2, "spacing": 2, "enumTags": [{"enumValueId": "Spike", "tileIds": [4]}],
                "customData": [{"tileId": 4, "data": "ouch"}]}],
  "layers": [{"uid": 2, "identifier": "Walls", "intGridValuesGroups": [{"uid": 1, "identifier": "rock"}],
              "intGridValues": [{"value": 1, "identifier": "stone", "groupUid": 1}, {"value": 5, "identifier": "ladder"}]},
             {"uid": 3, "identifier": "Things"}]})";

constexpr std::string_view ldtk_cave =
    R"({"identifier": "Cave", "worldX": 100, "worldY": -8, "pxWid": 16, "pxHei": 8,
  "fieldInstances": [{"__identifier": "music", "__value": "drip"}], "layerInstances": [
  {"__identifier": "Things", "__type": "Entities", "layerDefUid": 3, "__gridSize": 8, "entityInstances": [
    {"__identifier": "Door", "iid": "d-1", "px": [4, 8], "__pivot": [0.5, 1], "width": 4, "height": 6,
     "fieldInstances": [{"__identifier": "locked", "__value": true}]}]},
  {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 2, "__gridSize": 8, "__cWid": 2, "__cHei": 1,
   "__tilesetDefUid": 1, "intGridCsv": [1, 5], "autoLayerTiles": [
    {"px": [0, 0], "t": 4, "f": 3}, {"px": [0, 0], "t": 1, "f": 0}, {"px": [9, 0], "t": 2, "f": 0, "a": 0.5}]}]})";

using Ldtk = MapImportTest;

TEST_F(Ldtk, a_level_has_its_values_tiles_and_entities_alone_and_in_its_world) {
  import("maps/w.ldtk", concat({"{", ldtk_definitions, R"(, "levels": [)", ldtk_cave, "]}"}),
         R"({"solid": ["rock"]})");
  EXPECT_EQ(problems(), "");
  EXPECT_EQ(result.facts.at("tiles"), 2);
  EXPECT_EQ(map_in(result).find_object("d-1")->center(), (Vec2{104, -3}));

  const TileMapAsset cave = map_in(result, "maps/w/Cave");
  EXPECT_EQ(cave.properties.text("music"), "drip");
  EXPECT_EQ(cave.find_object("d-1")->center(), (Vec2{4, 5}));
  EXPECT_TRUE(cave.find_object("d-1")->properties.flag("locked"));

  const MapLayer& values = cave.layers.at(static_cast<std::size_t>(cave.layer_index("Walls")));
  EXPECT_EQ(cave.kind_of(values.at({1, 0})).id, 5);
  EXPECT_EQ(values.at({1, 0}), cave.find_tile("ladder"));
  EXPECT_EQ(cave.shape_count(values, values.at({0, 0})), 1);
  EXPECT_EQ(cave.shape_count(values, values.at({1, 0})), 0);

  const MapLayer& tiles = cave.layers.at(static_cast<std::size_t>(cave.layer_index("Walls/tiles")));
  EXPECT_TRUE(tiles.visible && !values.visible);
  EXPECT_EQ(tiles.at({0, 0}), cave.find_tile("Spike").flipped(Tile::flip_x | Tile::flip_y));
  EXPECT_EQ(cave.kind_of(tiles.at({0, 0})).source, (Rect{12, 12, 8, 8}));
  EXPECT_EQ(cave.kind_of(tiles.at({0, 0})).properties.text("data"), "ouch");
  ASSERT_EQ(tiles.decorations.size(), 2U);
  EXPECT_EQ(tiles.decorations[1].offset, (Vec2{1, 0}));
  EXPECT_EQ(tiles.decorations[1].opacity, 0.5F);
}

TEST_F(Ldtk, several_worlds_and_levels_in_files_of_their_own_are_parts) {
  const std::string project = concat({"{", ldtk_definitions, R"(, "levels": [], "worlds": [
      {"identifier": "Over", "worldLayout": "LinearVertical", "levels": [{"identifier": "Top", "pxWid": 8, "pxHei": 40},
        {"identifier": "Cave", "layerInstances": null, "externalRelPath": "w/Cave.ldtkl"}]},
      {"identifier": "Under", "levels": [)",
                                      ldtk_cave, "]}]}"});
  import("maps/w.ldtk", project);
  EXPECT_THAT(problems(), HasSubstr("needs 'maps/w/Cave.ldtkl'"));
  files.put("maps/w/Cave.ldtkl", ldtk_cave);
  import("maps/w.ldtk", project);
  EXPECT_EQ(map_in(result).levels.at(1).area, (Rect{0, 40, 16, 8}));
  EXPECT_EQ(map_in(result, "maps/w/Under").area, (Rect{100, -8, 16, 8}));
  EXPECT_EQ(map_in(result, "maps/w/Over/Cave").fingerprint,
            map_in(result, "maps/w/Under/Cave").fingerprint);
}

}  // namespace
}  // namespace tw::test
