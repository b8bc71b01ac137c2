#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/tile_map/tile_map.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

class Levels : public WorldTest {
protected:
  Levels() {
    content.add(field());
    content.add(cave());
  }

  /// A level square of 40 metres, in 800 triangles and one that has no area.
  static ModelAsset field() {
    ModelAsset model{.name = "field"};
    ModelCollision& mesh = model.collision;
    mesh.triangles = {0, 0, 1};
    for (std::uint32_t at = 0; at < 21 * 21; ++at) {
      const std::uint32_t row = at / 21;
      mesh.points.push_back({(at % 21 * 2.0F) - 20, 0, (row * 2.0F) - 20});
      if (at % 21 == 20 || row == 20) continue;
      mesh.triangles.insert(mesh.triangles.end(), {at, at + 21, at + 1, at + 1, at + 21, at + 22});
    }
    return model;
  }

  /// Tiles of 16 pixels. The floor's top is at y = 80.
  static TileMapAsset cave() {
    constexpr std::array<std::string_view, 7> rows{
        "                ", "                ", "  ---           ", "                ",
        "            /###", "################", "################"};
    TileMapAsset map{.name = "cave"};
    map.kinds.resize(4, {.size = {16, 16}});
    map.kinds[2].shapes = {{.points = {{{0, 1}, {1, 0}, {1, 1}}}, .point_count = 3}};
    map.kinds[3].shapes = {{.points = {{{0, 0}, {1, 0}}}, .point_count = 2, .one_way = true}};
    MapLayer& layer = map.layers.emplace_back(MapLayer{.solid = true, .chunks = {{}}});
    for (std::size_t at = 0; at < rows.size() * 16; ++at) {
      const std::size_t kind = std::string_view(" #/-").find(rows[at / 16][at % 16]);
      layer.chunks[0].tiles[at] = {static_cast<std::uint32_t>(kind)};
    }
    return map;
  }

  /// Gives what is wrong with it, or nothing.
  std::string load(std::string_view entities) {
    const std::string text = concat({R"({"format": 1, "entities": [)", entities, "]}"});
    content.add_scene("level", parse_json(text, "level.scene.json").value());
    const Result<> outcome = load_scene(world, "level");
    return outcome ? "" : to_string(outcome.error());
  }
};

constexpr std::string_view cave_entity = R"({"id": "cave", "tile_map": {"map": "cave"},
    "body_2d": {"kind": "static", "friction": 0, "shapes": [{"kind": "tiles"}]}},)";

TEST_F(Levels, a_box_slides_over_tiles_with_no_bump_and_falls_where_they_are_dug_out) {
  ASSERT_EQ(load(concat({cave_entity, R"({"id": "box", "position": [12, 73.6],
      "body_2d": {"shapes": [{"size": [12, 12]}], "velocity": [90, 0]}})"})),
            "");
  const Entity box = find_by_id("box");
  step(90);
  EXPECT_NEAR(box.get(builtin::body_2d).velocity.x, 90, 0.01);
  EXPECT_NEAR(box.rotation(), 0, 1e-3);
  box.get(builtin::body_2d).velocity = {};
  box.set_position({152, 73.6F});
  step(60);
  ASSERT_TRUE(box.get(builtin::body_2d).asleep);
  step(1, [] { TileMapRef(find_by_id("cave")).set(0, {9, 5}, {}); });
  step(60);
  EXPECT_NEAR(box.position().y, 90, 0.6);
}

TEST_F(Levels, tiles_become_a_few_long_edges) {
  ASSERT_EQ(load(concat({cave_entity, "{}"})), "");
  int edges = 0;
  outline_physics_2d([&](Vec2 /*from*/, Vec2 /*to*/, OutlineKind /*kind*/) { ++edges; });
  EXPECT_EQ(edges, 7);
}

TEST_F(Levels, a_character_climbs_a_sloped_tile_and_jumps_onto_one_way_tiles) {
  ASSERT_EQ(
      load(concat({cave_entity, R"({"id": "hero", "position": [56, 80], "character_2d": {}})"})),
      "");
  const Entity hero = find_by_id("hero");
  step();
  ASSERT_TRUE(hero.get(builtin::character_2d).jump(340));
  step(60);
  EXPECT_NEAR(hero.position().y, 32, 0.1);
  step(90, [&] { hero.get(builtin::character_2d).walk({120, 0}); });
  EXPECT_LT(distance(hero.position(), {236, 64}), 0.5);
}

TEST_F(Levels, things_slide_and_walk_evenly_over_a_scaled_mesh_that_no_snapshot_holds) {
  ASSERT_EQ(load(R"(
      {"id": "field", "position": [0, 1, 0], "scale": [0.5, 1, 0.5], "body_3d":
          {"kind": "static", "friction": 0, "shapes": [{"kind": "mesh", "model": "field"}]}},
      {"id": "box", "position": [-6, 1.5, 3.3], "body_3d": {"shapes": [{}], "velocity": [5, 0, 0]}},
      {"id": "hero", "position": [-6, 1, -6], "character_3d": {}})"),
            "");
  const Entity hero = find_by_id("hero");
  float worst = 0;
  step(120, [&] {
    hero.get(builtin::character_3d).walk({5, 0, 2});
    worst = max(worst, tw::abs(hero.position_3d().y - 1));
  });
  EXPECT_LT(worst, 0.002);
  EXPECT_LT(distance(hero.position_3d(), Vec3{4, 1, -2}), 0.01);
  EXPECT_LT(distance(find_by_id("box").position_3d(), Vec3{4, 1.5F, 3.3F}), 0.1);
  const Hit3D hit = cast_ray_3d({-9, 5, 9}, {9, -3, 7});
  EXPECT_LT(distance(hit.point, Vec3{0, 1, 8}), 1e-3);
  EXPECT_EQ(hit.normal, (Vec3{0, 1, 0}));

  const std::size_t live_bytes = world.memory().live_bytes();
  add_body(create_entity(), find_by_id("field").get(builtin::body_3d));
  EXPECT_LT(world.memory().live_bytes(), live_bytes + 4096);
}

TEST_F(Levels, a_character_keeps_its_feet_on_hills_that_are_born_during_a_tick) {
  ModelAsset hills = field();
  for (Vec3& point : hills.collision.points) point.y = tw::sin(point.x / 2) * tw::cos(point.z / 3);
  content.add(hills);
  const Entity hero = create_entity();
  hero.set_position_3d({10, 2, 0});
  add_character(hero, Character3D{});
  step(1, [] {
    add_body(create_entity(), Body3D{.kind = BodyKind::static_,
                                     .shapes = {{.kind = ShapeKind3D::mesh, .model = "field"}}});
  });
  step(60);
  for (int tick = 0; tick < 600; ++tick) {
    const Vec3 feet = hero.position_3d();
    hero.get(builtin::character_3d).walk(Vec3{-feet.z, 0, feet.x} * 0.7F);
    step();
    ASSERT_TRUE(hero.get(builtin::character_3d).on_ground) << tick;
    ASSERT_FALSE(hero.get(builtin::character_3d).on_wall) << tick;
    const Hit3D below = cast_ray_3d(feet + Vec3{0, 1, 0}, feet - Vec3{0, 1, 0}, {.ignore = hero});
    ASSERT_NEAR(feet.y - below.point.y, 0.035, 0.045) << tick;
  }
}

TEST_F(Levels, a_scenes_joint_may_name_a_later_entity_and_settings_come_from_the_project) {
  content.add_data("tw:physics_3d",
                   parse_json(R"({"gravity": [2, 0, 0], "substeps": 2})", "").value());
  ASSERT_EQ(load(R"(
      {"id": "a", "body_3d": {"shapes": [{}]}, "children": [{"joint_3d": {"other": "b"}}]},
      {"id": "b", "position": [0, 0, 0], "body_3d": {"shapes": [{}], "gravity_scale": 0}})"),
            "");
  step(60);
  EXPECT_NEAR(find_by_id("b").get(builtin::body_3d).velocity.x, 1, 0.01);
}

TEST_F(Levels, mistakes_in_a_scene_are_errors_with_their_place) {
  const std::string negative = load(
      "\n"
      R"({"id": "x", "body_2d": {"shapes": [{"kind": "circle", "radius": -2}]}})");
  EXPECT_THAT(negative,
              HasSubstr("level.scene.json:2:24: error: 'radius' in the body of x#1 reaches -2"));
  const std::array<std::pair<const char*, const char*>, 10> mistakes{{
      {R"("body_3d": {"kind": "statik"})", "Did you mean 'static'?"},
      {R"("body_3d": {})", "has 0 shapes"},
      {R"("body_3d": {"shapes": [{"kind": "mesh", "model": "field"}]})", "is dynamic"},
      {R"("body_3d": {"shapes": [{"kind": "convex", "model": "feld"}]})", "Did you mean 'field'?"},
      {R"("body_3d": {"mass": "nan", "shapes": [{}]})", "is not a number"},
      {R"("body_3d": {"shapes": [{}]}, "character_3d": {})", "physics.body_and_character"},
      {R"("body_2d": {"shapes": [{"kind": "convex", "points": [[0, 0], [1, 1], [2, 2]]}]})",
       "no area"},
      {R"("body_2d": {"kind": "static", "shapes": [{"kind": "tiles"}]})", "no tile map"},
      {R"("character_2d": {"radius": 20})", "'height'"},
      {R"("joint_2d": {"kind": "ball"})", "only 3D"},
  }};
  for (const auto& [member, expected] : mistakes) {
    EXPECT_THAT(load(concat({"{", member, "}"})), HasSubstr(expected)) << member;
  }
  content.add_data("tw:physics_2d", parse_json(R"({"gravty": [0, 1]})", "").value());
  EXPECT_THAT(load(R"({"character_2d": {}})"), HasSubstr("Did you mean 'gravity'?"));
}

TEST_F(Levels, a_convex_outline_has_no_line_through_its_inside_or_across_a_face) {
  Shape3D cube{.kind = ShapeKind3D::convex};
  for (unsigned corner = 0; corner < 8; ++corner) {
    cube.points.push_back({1.0F * (corner & 1U), 0.5F * (corner & 2U), 0.25F * (corner & 4U)});
  }
  add_body(create_entity(), Body3D{.shapes = {cube}});
  float total = 0;
  outline_physics_3d(
      [&](Vec3 from, Vec3 to, OutlineKind /*kind*/) { total += distance(from, to); });
  EXPECT_NEAR(total, 12, 1e-4);
}

}  // namespace
}  // namespace tw::test
