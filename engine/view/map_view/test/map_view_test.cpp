#include <set>

#include <gmock/gmock.h>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/map_view/map_painter.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/tile_map/tile_map.hpp>

namespace tw {
namespace {

/// 256 by 256 cells, all of kind 1. Kind 2 shows kinds 1 and 2 in turn.
TileMapAsset field() {
  TileMapAsset map{.name = "field", .layers = {{.name = "ground"}}};
  map.kinds.push_back({.image = "tiles", .source = {0, 0, 16, 16}, .size = {16, 16}});
  map.kinds.push_back({.image = "tiles",
                       .source = {16, 0, 16, 16},
                       .size = {16, 16},
                       .animation = {{1, 100}, {2, 50}}});
  for (int index = 0; index < 256; ++index) {
    TileChunk& chunk = map.layers[0].chunks.emplace_back();
    chunk.first = IVec2{index % 16, index / 16} * TileChunk::side;
    chunk.tiles.fill({1});
  }
  return map;
}

Content map_content() {
  Content content;
  content.settings.view_size = {64, 64};
  content.add_image(
      {.name = "tiles", .width = 32, .height = 16, .pixels = std::vector<std::uint8_t>(2048)});
  return content;
}

class MapView : public testing::Test {
protected:
  std::vector<Quad> quads() {
    std::vector<Quad> all(drawing.world_list.size());
    drawing.world_list.write(all.data());
    drawing.world_list.clear();
    return all;
  }
  std::vector<Quad> draw(const MapStyle& style = {}) {
    painter.draw(canvas, map, style);
    return quads();
  }

  Content content = map_content();
  TileMapAsset map = field();
  Drawing drawing{content};
  Canvas canvas = drawing.world();
  MapPainter painter;
};

TEST_F(MapView, draws_only_what_is_in_view) {
  EXPECT_EQ(draw({.place = {.position = {-1000, -1000}}}).size(), 25U);
  EXPECT_EQ(draw({.place = {.position = {100, 0}}}).size(), 0U);
}

TEST_F(MapView, neighbours_share_their_edges_exactly_at_any_scale_and_parallax) {
  map.layers[0].parallax = {0.37F, 0.61F};
  for (int step = 0; step < 50; ++step) {
    const float scale = 0.7F + (0.0313F * static_cast<float>(step));
    std::set<float> lefts;
    std::set<float> rights;
    for (const Quad& quad :
         draw({.place = {.position = {-1234.567F, -99.1F}, .scale = {scale, scale}}})) {
      lefts.insert(quad.corner.x);
      rights.insert(quad.corner.x + quad.across.x);
    }
    ASSERT_GE(lefts.size(), 2U);
    lefts.erase(lefts.begin());
    rights.erase(std::prev(rights.end()));
    EXPECT_EQ(lefts, rights);
  }
}

TEST_F(MapView, a_layer_with_no_parallax_stays_with_the_camera_and_can_repeat) {
  map.layers = {{.kind = MapLayerKind::image,
                 .parallax = {0, 1},
                 .image = "tiles",
                 .image_source = {0, 0, 32, 16},
                 .image_area = {0, 0, 32, 16}}};
  drawing.set_camera({.position = {5000, 0}, .view_size = {60, 60}});
  EXPECT_EQ(draw().at(0).corner, (Vec2{5000, 0}));
  map.layers[0].repeat_x = true;
  EXPECT_EQ(draw().size(), 2U);
}

TEST_F(MapView, a_tall_tile_is_seen_from_below_the_view_and_covers_those_behind_it) {
  map.kinds[1].size.y = 100;
  const std::vector<Quad> drawn = draw({.place = {.position = {-232, -200}}});
  EXPECT_TRUE(std::ranges::is_sorted(drawn, {}, [](const Quad& quad) { return quad.corner.y; }));
  EXPECT_GT(drawn.back().corner.y, 64 - 16);
}

TEST_F(MapView, an_entitys_map_shows_its_changes_and_their_animation) {
  map.layers[0].chunks.resize(1);
  map.layers[0].chunks[0].tiles = {Tile{1}};
  content.add(map);
  World world({.content = &content});
  const WorldScope scope(world);
  const Entity level = create_entity();
  level.add(builtin::tile_map).map = "field";
  TileMapRef(level).set(0, {0, 0}, {});
  TileMapRef(level).set(0, {-1, 1}, {2});
  const auto shown = [&](double seconds) {
    painter.draw_entities(canvas, seconds, [](Entity) { return Vec2{20, 0}; });
    return quads();
  };
  ASSERT_EQ(shown(0).size(), 1U);
  EXPECT_EQ(shown(0)[0].corner, (Vec2{4, 16}));
  EXPECT_EQ(shown(0.12)[0].source.x, 16);
  EXPECT_EQ(shown(0.16)[0].source.x, 0);
  level.get(builtin::tile_map).hidden_layers = {"ground"};
  EXPECT_EQ(shown(0).size(), 0U);
}

}  // namespace
}  // namespace tw
