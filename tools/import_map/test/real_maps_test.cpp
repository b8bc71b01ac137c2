#include "support.hpp"

namespace tw::test {
namespace {

constexpr std::string_view maps_folder = TICKWORK_SOURCE_DIR "/../shared/data/maps/";

TEST(RealMaps, each_imports_with_as_many_tiles_as_its_file_holds) {
  if (!real_file_system().exists(maps_folder)) GTEST_SKIP() << "there is no " << maps_folder;
  const std::pair<std::string_view, int> expected[] = {
      {"excalibur-city/example-city-base64.tmx", 10'916},
      {"excalibur-city/example-city-external-tsx.tmx", 10'916},
      {"excalibur-city/example-city-gzip.tmx", 10'916},
      {"excalibur-city/example-city-infinite-base64-compressed.tmx", 10'916},
      {"excalibur-city/example-city-zlib.tmx", 10'916},
      {"excalibur-city/example-city-zstd.tmx", 10'916},
      {"excalibur-city/example-city.json", 10'916},
      {"excalibur-json/parser-spec/orthogonal-infinite.tmj", 277},
      {"excalibur-json/parser-spec/orthogonal-simple.tmj", 136},
      {"excalibur-json/tiled-resource-spec/list-properties.tmj", 16},
      {"kenney-tiny-dungeon/Tiled/sampleMap.tmx", 697},
      {"ldtk/AutoLayers_1_basic.ldtk", 962},
      {"ldtk/SeparateLevelFiles.ldtk", 0},
      {"ldtk/Typical_2D_platformer_example.ldtk", 3370},
      {"ldtk/Typical_TopDown_example.ldtk", 2254},
      {"tiled-hex/hexagonal-mini.tmx", 400},
      {"tiled-isometric/isometric_grass_and_water.tmx", 625},
      {"tiled-outside/orthogonal-outside.tmx", 1585},
      {"tiled-sticker-knight/map/sandbox.tmx", 0}};
  for (const auto& [path, tile_count] : expected) {
    const ImportResult result =
        import_alone(importer_for(path), real_file_system(), concat({maps_folder, path}));
    const TileMapAsset map = map_in(result);
    EXPECT_EQ(result.facts.at("tiles"), tile_count) << path;
    if (!path.ends_with("sandbox.tmx")) continue;
    const MapObject& hero = *map.find_object("hero");
    EXPECT_TRUE(map.kind_of(hero.tile).image.text().ends_with("map/hero"));
    EXPECT_EQ(hero.size, (Vec2{128, 160}));
  }
}

}  // namespace
}  // namespace tw::test
