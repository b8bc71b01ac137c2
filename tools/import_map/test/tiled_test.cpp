#include <random>

#include <tickwork/texture_asset/cooked_image.hpp>

#include "convex_pieces.hpp"
#include "support.hpp"

namespace tw::test {
namespace {

constexpr std::string_view square_grid =
    R"(orientation="orthogonal" tilewidth="16" tileheight="16")";

class Tiled : public MapImportTest {
protected:
  /// A map of 2 by 2 cells, whose tileset has four tiles and `tiles` in it.
  static std::string tmx(std::string_view layers, std::string_view tiles = "",
                         std::string_view grid = square_grid) {
    return concat({"<map width='2' height='2' ", grid,
                   ">\n<tileset firstgid='1' name='set' tilewidth='16' tileheight='16'>",
                   "<image source='../art/tiles.png'/>", tiles, "</tileset>\n", layers, "</map>"});
  }
  static std::string csv(std::string_view cells, std::string_view more = "") {
    return concat({"<layer name='ground' width='2' height='2'>", more, "<data encoding='csv'>",
                   cells, "</data></layer>"});
  }
  TileMapAsset read(std::string_view text, std::string_view settings = "{}") {
    return map_in(import("maps/a.tmx", text, settings));
  }
  std::string refusal(std::string_view text) {
    EXPECT_FALSE(import("maps/a.tmx", text).ok());
    return problems();
  }
};

TEST_F(Tiled, every_syntax_and_encoding_cooks_to_the_same_bytes) {
  const std::uint64_t expected = read(tmx(csv("1,0,\r\n2147483651,4"))).fingerprint;
  for (const std::string_view data :
       {"<data><tile gid='1'/><tile/><tile gid='2147483651'/><tile gid='4'/></data>",
        "<data encoding='base64'>\n  AQAAAAAAAAADAACABAAAAA==\n</data>",
        "<data encoding='base64' compression='zlib'>eJxjZIAAZgaGBhYgDQACyACJ</data>",
        "<data encoding='base64' "
        "compression='gzip'>H4sIAAAAAAACA2NkgABmBoYGFiANAOL62PIQAAAA</data>",
        "<data encoding='base64' "
        "compression='zstd'>KLUv/QRYgQAAAQAAAAAAAAADAACABAAAAB6yNPM=</data>"}) {
    EXPECT_EQ(read("\xef\xbb\xbf" +
                   tmx(concat({"<layer name='ground' width='2' height='2'>", data, "</layer>"})))
                  .fingerprint,
              expected)
        << data;
  }
  files.put(
      "maps/sets/é set.tsj",
      R"({"name": "set", "tilewidth": 16, "tileheight": 16, "image": "..\\..\\art\\tiles.png"})");
  const std::string_view json =
      R"({"width": 2, "height": 2, "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16,
      "tilesets": [{"firstgid": 1, "source": "sets/é set.tsj"}],
      "layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": [1, 0, 2147483651, 4]}]})";
  EXPECT_EQ(map_in(import("maps/a.tmj", json)).fingerprint, expected);
  EXPECT_EQ(result.facts.at("tiles"), 3);
  EXPECT_EQ(result.references.at(0).path, "art/tiles.png");
  EXPECT_TRUE(tiled_importer.claims_json(json));
  EXPECT_FALSE(tiled_importer.claims_json(R"({"tilewidth": 16})"));
}

TEST_F(Tiled, flip_bits_turn_a_tile_as_the_editor_does) {
  // None, vertical, horizontal and both; each without and with the diagonal.
  const std::array expected{"(0,0)(16,0)(0,16)",   "(0,0)(0,16)(16,0)",  "(0,16)(16,16)(0,0)",
                            "(0,16)(0,0)(16,16)",  "(16,0)(0,0)(16,16)", "(16,0)(16,16)(0,0)",
                            "(16,16)(0,16)(16,0)", "(16,16)(16,0)(0,16)"};
  for (std::uint32_t flips = 0; flips < 8; ++flips) {
    const TileMapAsset map = read(tmx(csv(concat({(flips << 29U) | 2U, ",0,0,0"}))));
    const Tile tile = map.layers[0].at({0, 0});
    EXPECT_EQ(map.kind_of(tile).source, (Rect{16, 0, 16, 16}));
    EXPECT_EQ(corners(map.placement(map.layers[0], {0, 0}, tile)), expected[flips]) << flips;
  }
}

TEST_F(Tiled, margins_spacing_offsets_and_collections_give_the_right_pixels) {
  const TileMapAsset map = read(tmx(R"(
      <tileset firstgid="5" name="spaced" tilewidth="8" tileheight="8" margin="2" spacing="3">
        <tileoffset x="1" y="-2"/><image source="../art/tiles.png"/></tileset>
      <tileset firstgid="20" name="things" tilerendersize="grid" fillmode="preserve-aspect-fit">
        <tile id="7" x="4" y="8" width="8" height="4"><image source="../art/tiles.png"/></tile></tileset>)" +
                                    csv("13,27,0,0")));
  const MapLayer& layer = map.layers[0];
  EXPECT_EQ(map.kind_of(layer.at({0, 0})).source, (Rect{24, 24, 8, 8}));
  EXPECT_EQ(corners(map.placement(layer, {0, 0}, layer.at({0, 0}))), "(1,6)(9,6)(1,14)");
  EXPECT_EQ(layer.at({1, 0}), map.find_tile("things", 7));
  EXPECT_EQ(map.kind_of(layer.at({1, 0})).source, (Rect{4, 8, 8, 4}));
  EXPECT_EQ(corners(map.placement(layer, {1, 0}, layer.at({1, 0}))), "(16,4)(32,4)(16,12)");
}

TEST_F(Tiled, an_infinite_map_stores_only_its_chunks) {
  const TileMapAsset map = read(tmx(R"(<layer width="2" height="2"><data encoding="csv">
      <chunk x="-100000" y="-1" width="2" height="1">1,2</chunk><chunk x="90000" y="70000" width="1" height="1">3</chunk>
      </data></layer><layer width="2" height="2"><data encoding="base64" compression="zlib"/></layer>)",
                                    "", concat({square_grid, " infinite='1'"})));
  EXPECT_EQ(map.layers[0].at({-99'999, -1}), Tile{2});
  EXPECT_EQ(map.layers[0].at({90'000, 70'000}), Tile{3});
  EXPECT_EQ(map.layers[0].chunks.size(), 2U);
  EXPECT_EQ(map.area.min(), (Vec2{-1'600'000, -16}));
  EXPECT_EQ(map.tile_count(), 3);
}

TEST_F(Tiled, groups_pass_on_what_they_have_to_their_layers) {
  const TileMapAsset map =
      read(tmx(R"(<group offsetx="3" opacity="0.5" parallaxx="0.5" tintcolor="#ff0000" visible="0">
      <properties><property name="layer" type="int" value="4"/></properties>
      <imagelayer name="sky" offsetx="1" offsety="2" opacity="0.5" parallaxx="0.5" repeatx="1">
        <image source="../art/tiles.png" trans="000000"/></imagelayer></group>)"));
  const MapLayer& sky = map.layers.at(0);
  EXPECT_EQ(sky.image_area, (Rect{4, 2, 32, 32}));
  EXPECT_EQ(sky.tint, (Color{1, 0, 0, 0.25F}));
  EXPECT_EQ(sky.parallax, (Vec2{0.25F, 1}));
  EXPECT_TRUE(sky.repeat_x && !sky.repeat_y && !sky.visible);
  EXPECT_EQ(sky.properties.integer("layer"), 4);
  EXPECT_EQ(result.outputs.at(0).name, sky.image.text());
  EXPECT_THAT(read_cooked_image("", result.outputs[0].bytes).value().pixels, testing::Each(0));
}

TEST_F(Tiled, an_object_is_read_over_its_template_and_its_tile) {
  files.put(
      "sets/other.tsx",
      R"(<tileset name="other" tilewidth="16" tileheight="16"><image source="../art/tiles.png"/>
      <tile id="2" type="Coin"><properties><property name="a" type="int" value="1"/><property name="b" type="int" value="1"/>
      </properties><animation><frame tileid="2" duration="50"/><frame tileid="3" duration="70"/></animation></tile></tileset>)");
  files.put("kit/coin.tx", R"(<template><tileset firstgid="10" source="../sets/other.tsx"/>
      <object name="coin" gid="2147483660" width="32" height="8"><properties><property name="b" type="int" value="2"/>
      <property name="loot" type="class"><properties><property name="gold" type="float" value="1.5"/>
      <property name="rare" type="bool" value="false"/></properties></property></properties></object></template>)");
  const TileMapAsset map = read(tmx(R"(<objectgroup offsety="100">
      <object id="2" name="turned" template="../kit/coin.tx" gid="1073741825" x="10" y="30" rotation="90"/>
      <object id="1" template="../kit/coin.tx" x="10" y="20"><properties><property name="note">two
lines</property><property name="tint" type="color" value="#80ff0000"/>
      <property name="loot" type="class"><properties><property name="rare" type="bool" value="true"/></properties></property>
      <property name="list" type="list"><item type="int" value="3"/><item value="x"/></property>
      </properties></object></objectgroup>)"));
  const MapObject& coin = map.layers[0].objects.at(0);
  EXPECT_EQ(coin.class_name, Name("Coin"));
  EXPECT_EQ(coin.tile, map.find_tile("other", 2).flipped(Tile::flip_x));
  EXPECT_EQ(corners(coin.placement()), "(42,112)(10,112)(42,120)");
  EXPECT_EQ(coin.properties.values,
            parse_json(R"({"a": 1, "b": 2, "loot": {"gold": 1.5, "rare": true},
      "note": "two\nlines", "tint": "#80ff0000", "list": [3, "x"]})",
                       "")
                .value());
  EXPECT_EQ(coin.properties.color("tint"), Color::rgba(0xff000080));
  EXPECT_EQ(map.kind_of(coin.tile).animation.at(1).kind, map.find_tile("other", 3).kind());
  EXPECT_EQ(corners(map.find_object("turned")->placement()), "(10,130)(10,162)(18,130)");
  EXPECT_EQ(result.references.back().name, "Coin");
}

TEST_F(Tiled, each_orientation_places_cells_and_finds_them_again) {
  const std::pair<std::string_view, Vec2> cases[] = {
      {"orientation='isometric'", {32, 8}},
      {"orientation='staggered' staggeraxis='y' staggerindex='even'", {48, 0}},
      {"orientation='staggered' staggeraxis='x' staggerindex='odd'", {16, 8}},
      {"orientation='hexagonal' hexsidelength='12' staggeraxis='x' staggerindex='odd'", {22, 8}},
      {"orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='odd'", {32, 0}}};
  for (const auto& [orientation, second_cell] : cases) {
    const TileMapAsset map =
        read(tmx(csv("1,1,1,1"), "", concat({orientation, " tilewidth='32' tileheight='16'"})),
             R"({"solid": ["ground"]})");
    const MapLayer& layer = map.layers[0];
    EXPECT_EQ(layer.grid.cell_box({1, 0}).min(), second_cell) << orientation;
    for (int index = 0; index < 25; ++index) {
      const IVec2 cell{(index % 5) - 2, (index / 5) - 2};
      const TileShape outline = map.shape(layer, cell, Tile{1}, 0);
      for (const Vec2 corner :
           std::span(outline.points).first(static_cast<std::size_t>(outline.point_count)))
        EXPECT_EQ(layer.grid.cell_at(lerp(layer.grid.cell_box(cell).center(), corner, 0.95F)), cell)
            << orientation;
    }
  }
}

TEST_F(Tiled, objects_in_an_isometric_map_are_projected) {
  const TileMapAsset map =
      read(tmx("<objectgroup><object x='16' y='0' width='16' height='16'/></objectgroup>", "",
               "orientation='isometric' tilewidth='32' tileheight='16'"));
  const MapObject& area = map.layers[0].objects.at(0);
  EXPECT_EQ(area.position, (Vec2{48, 8}));
  EXPECT_THAT(area.points, ElementsAre(Vec2{0, 0}, Vec2{16, 8}, Vec2{0, 16}, Vec2{-16, 8}));
}

TEST_F(Tiled, collision_shapes_flip_with_their_tile_and_stay_clockwise) {
  const TileMapAsset map = read(tmx(csv("2147483649,2,3,4"), R"(
      <tile id="0"><objectgroup><object y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
      <tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile><tile id="2" class="Plank"/>)"),
                                R"({"one_way": ["Plank", "Plonk"]})");
  const MapLayer& layer = map.layers[0];
  const auto shape = [&](IVec2 cell) { return map.shape(layer, cell, layer.at(cell), 0); };
  const TileShape slope = shape({0, 0});
  EXPECT_THAT(std::vector(&slope.points[0], &slope.points[3]),
              testing::UnorderedElementsAre(Vec2{0, 0}, Vec2{0, 16}, Vec2{16, 16}));
  EXPECT_GT(cross(slope.points[1] - slope.points[0], slope.points[2] - slope.points[1]), 0);
  EXPECT_TRUE(shape({1, 0}).fills_cell && !shape({1, 0}).one_way && !slope.fills_cell);
  EXPECT_TRUE(shape({0, 1}).fills_cell && shape({0, 1}).one_way);
  EXPECT_EQ(map.shape_count(layer, layer.at({1, 1})), 0);
  EXPECT_THAT(problems(), HasSubstr("'Plonk'"));
}

TEST(ConvexPieces, cover_exactly_any_star_shaped_polygon) {
  std::mt19937 random(5);
  const auto twice_area = [](std::span<const Vec2> points) {
    float sum = 0;
    for (std::size_t index = 0; index < points.size(); ++index)
      sum += cross(points[index], points[(index + 1) % points.size()]);
    return sum;
  };
  for (int count = 4; count < 40; ++count) {
    std::vector<Vec2> outline;
    for (int index = 0; index < count; ++index) {
      const float angle =
          tau * static_cast<float>(index) / static_cast<float>(count % 2 == 0 ? count : -count);
      outline.push_back(from_angle(angle) * static_cast<float>(1 + (random() % 4)));
    }
    float covered = 0;
    for (const TileShape& piece : maps::convex_pieces(outline)) {
      const auto points =
          std::span(piece.points).first(static_cast<std::size_t>(piece.point_count));
      for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec2 next = points[(index + 1) % points.size()];
        EXPECT_GT(cross(next - points[index], points[(index + 2) % points.size()] - next), 0);
      }
      covered += twice_area(points);
    }
    EXPECT_NEAR(covered, abs(twice_area(outline)), 0.001) << count;
  }
}

TEST_F(Tiled, a_fault_is_reported_with_its_place) {
  EXPECT_THAT(refusal(tmx(csv("1,2,3"))), HasSubstr("maps/a.tmx:3:"));
  EXPECT_THAT(problems(), HasSubstr("has 3 cells, and should have 4"));
  EXPECT_THAT(refusal(tmx("<layer")), HasSubstr("map.bad_xml"));
  EXPECT_THAT(refusal(tmx("<tileset firstgid='9' source='gone.tsx'/>")),
              HasSubstr("needs 'maps/gone.tsx'"));
  EXPECT_THAT(refusal(tmx("<imagelayer><image source='gone.png'/></imagelayer>")),
              HasSubstr("needs 'maps/gone.png'"));
  EXPECT_THAT(refusal(tmx("<group opacity='0,5'/>")), HasSubstr("'opacity' must be a number"));
  EXPECT_THAT(refusal(tmx("", "", "orientation='oblique' tilewidth='1' tileheight='1'")),
              HasSubstr("'oblique', which is not supported"));
  EXPECT_THAT(refusal(tmx("<layer width='100000' height='100000'><data encoding='base64' "
                          "compression='zstd'>AA</data></layer>")),
              HasSubstr("map.too_large"));
  std::string deep;
  for (int depth = 0; depth < 300; ++depth) deep = concat({"<group>", deep, "</group>"});
  EXPECT_THAT(refusal(tmx(deep)), HasSubstr("map.too_deep"));
  EXPECT_EQ(read(tmx(csv("1,99,98,0"))).tile_count(), 1);
  EXPECT_THAT(problems(), HasSubstr("warning: no tileset has tile 99"));
}

TEST_F(Tiled, a_cooked_map_with_any_byte_changed_is_refused_or_safe_to_use) {
  read(tmx(csv("1,2,3,4") + "<objectgroup><object gid='1'/></objectgroup>",
           "<tile id='0'><objectgroup><object width='4' height='4'/></objectgroup></tile>"));
  const std::string cooked = result.outputs.at(0).bytes;
  for (std::size_t index = 0; index < cooked.size(); ++index) {
    EXPECT_FALSE(read_cooked_tile_map("a", cooked.substr(0, index)));
    std::string changed = cooked;
    changed[index] = 0x70;
    const TileMapAsset map = read_cooked_tile_map("a", changed).value_or(TileMapAsset{});
    for (const MapLayer& layer : map.layers) {
      layer.for_each_tile([&](IVec2 /*cell*/, Tile tile) {
        for (const TileShape& shape : map.kinds.at(tile.kind()).shapes)
          EXPECT_LE(shape.point_count, TileShape::max_points);
      });
    }
  }
}

}  // namespace
}  // namespace tw::test
