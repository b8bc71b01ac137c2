#include <random>

#include <gmock/gmock.h>

#include <tickwork/editor_stage/picking.hpp>
#include <tickwork/editor_stage/stage_picture.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/model_asset/model_asset.hpp>

namespace tw::editor {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Json json(std::string_view text) { return parse_json(text, "test").value(); }

Content test_content() {
  Content content;
  // 16 by 16, and clear in its right half.
  ImageAsset half{.name = "half", .width = 16, .height = 16};
  for (int texel = 0; texel < 256; ++texel)
    half.pixels.insert(half.pixels.end(), 4, texel % 16 < 8 ? 255 : 0);
  content.add_image(half);
  // The half of a square of ground, 2 m across, where x + z is below 0.
  ModelAsset wedge{.name = "wedge", .bounds = {{-1, 0, -1}, {1, 0, 1}}};
  wedge.collision = {.points = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, -1}}, .triangles = {0, 1, 2}};
  content.add(wedge);
  content.add_prefab("tank",
                     json(R"({"process": "Tank", "tags": ["enemy"], "installers": ["Health"],
    "children": [{"id": "turret", "name": "gun", "position": [40, 0], "sprite": {"sheet": "half"}}]})"));
  return content;
}

class Staged : public testing::Test {
public:
  /// Each has an "id", and may name a "parent" that comes before it.
  void show(std::string_view text) {
    const Json list = json(text);
    const std::string root_id;
    const Json root = Json::object();
    std::vector<DocumentEntity> entities{{&root_id, nullptr, &root}};
    for (const Json& each : list.items()) {
      const Json* parent = each.find("parent");
      entities.push_back(
          {&each.at("id").as_string(), parent != nullptr ? &parent->as_string() : &root_id, &each});
    }
    stage.show(entities);
  }
  [[nodiscard]] Vec2 pixel(Vec3 point) const { return view.camera().to_screen(point).value(); }
  [[nodiscard]] std::vector<std::string> at(Vec3 point) const {
    return pick(stage, view, pixel(point));
  }
  [[nodiscard]] Vec3 position(std::string_view id) const {
    return stage.stance_of(id, view.space).value().world.position;
  }
  /// What a drag of the entity's gizmo would write.
  [[nodiscard]] std::string drag(std::string_view id, GizmoTool tool, GizmoHandle handle, Vec3 from,
                                 Vec3 to, SnapSteps steps = {}) const {
    const Stance stance = stage.stance_of(id, view.space).value();
    GizmoDrag held({tool, stance.world.position}, handle, view, pixel(from));
    const Transform3D after = held.move_to(view, pixel(to), steps).applied_to(stance, view.space);
    return to_string(changed_members(stance.local, after, view.space));
  }

  std::shared_ptr<StageAssets> assets = std::make_shared<StageAssets>(test_content());
  Stage stage{assets};
  Viewpoint view{.size = {800, 600}, .center = {10, 20}, .zoom = 2};
};

TEST_F(Staged, an_instance_is_shown_without_the_games_code_and_is_picked_as_a_whole) {
  show(R"([{"id": "guard", "prefab": "tank", "position": [100, 0], "behaviours": ["Patrol"],
            "overrides": {"turret": {"position": [0, 30], "values": {"ammo": 3}}}}])");
  EXPECT_THAT(stage.problems(), IsEmpty());
  EXPECT_EQ(position("guard/turret"), (Vec3{100, 30, 0}));
  EXPECT_THAT(at({96, 30, 0}), ElementsAre("guard"));
  EXPECT_FALSE(stage.stance_of("guard/wheel", view.space));
}

TEST_F(Staged, a_mistake_costs_one_entity_its_looks_until_it_is_mended) {
  show(R"([{"id": "bad", "position": [50, 0], "sprite": {"sheet": "hlaf"}},
           {"id": "child", "parent": "bad", "position": [0, 50], "sprite": {"sheet": "half"}}])");
  EXPECT_EQ(stage.problems().at("bad").code, "scene.unknown_sheet");
  EXPECT_THAT(pick_icons(stage, view, pixel({50, 0, 0})), ElementsAre("bad"));
  EXPECT_THAT(at({46, 50, 0}), ElementsAre("child"));

  assets->add_id("id:00000000000000ab", "half");
  show(R"([{"id": "bad", "position": [60, 0], "sprite": {"sheet": "id:00000000000000ab"}},
           {"id": "child", "parent": "bad", "position": [0, 50], "sprite": {"sheet": "half"}}])");
  EXPECT_THAT(stage.problems(), IsEmpty());
  EXPECT_EQ(position("child"), (Vec3{60, 50, 0}));
}

TEST_F(Staged, a_parent_and_its_child_can_change_places_and_a_child_can_outlive_its_parent) {
  show(R"([{"id": "a", "position": [1, 0]}, {"id": "b", "parent": "a", "position": [0, 2]}])");
  show(R"([{"id": "b", "position": [0, 2]}, {"id": "a", "parent": "b", "position": [1, 0]}])");
  EXPECT_EQ(position("a"), (Vec3{1, 2, 0}));
  show(R"([{"id": "a", "position": [1, 0]}])");
  EXPECT_EQ(position("a"), (Vec3{1, 0, 0}));
  EXPECT_EQ(stage.find("b"), Entity());
}

TEST_F(Staged, revising_one_entity_keeps_its_children_and_its_order_and_ends_its_preview) {
  show(
      R"([{"id": "a", "sprite": {"sheet": "half"}}, {"id": "child", "parent": "a", "position": [0, 50]},
           {"id": "b", "position": [2, 0], "sprite": {"sheet": "half"}}])");
  const Json moved = json(R"({"position": [1, 0], "sprite": {"sheet": "half"}})");
  stage.revise("a", moved);
  EXPECT_EQ(position("child"), (Vec3{1, 50, 0}));
  EXPECT_THAT(at({-3, 0, 0}), ElementsAre("b", "a"));
  stage.preview("a", view.space, {.position = {9, 9, 0}});
  stage.revise("a", moved);
  EXPECT_EQ(position("child"), (Vec3{1, 50, 0}));
}

TEST_F(Staged, sprites_are_picked_from_the_front_whatever_was_edited_last_and_not_where_clear) {
  const auto scene = [](std::string_view tint) {
    return concat({R"([{"id": "high", "sprite": {"sheet": "half", "layer": 1}},
                       {"id": "first", "sprite": {"sheet": "half", "tint": ")",
                   tint, R"("}},
                       {"id": "second", "sprite": {"sheet": "half"}},
                       {"id": "flipped", "sprite": {"sheet": "half", "flip_x": true}}])"});
  };
  show(scene("#fff"));
  show(scene("#f00"));
  EXPECT_THAT(at({-4, 0, 0}), ElementsAre("high", "second", "first"));
  EXPECT_THAT(at({4, 0, 0}), ElementsAre("flipped"));
  EXPECT_THAT(at({12, 0, 0}), IsEmpty());
}

TEST_F(Staged, a_box_takes_only_what_lies_wholly_inside_it) {
  show(R"([{"id": "ground", "scale": [20, 20], "sprite": {"sheet": "half"}},
           {"id": "coin", "position": [20, 20], "sprite": {"sheet": "half"}},
           {"id": "spawn", "position": [30, 5]}, {"id": "director", "process": "Director"}])");
  EXPECT_THAT(pick_inside(stage, view, Rect::from_corners(pixel({-5, -5, 0}), pixel({40, 40, 0}))),
              ElementsAre("coin", "spawn"));
}

TEST_F(Staged, models_are_picked_by_their_triangles_and_things_land_on_them) {
  show(R"([{"id": "roof", "position": [0, 1, 0], "model": {"asset": "wedge"}},
           {"id": "floor", "position": [0, 0.5, 0], "scale": [9, 1, 9], "model": {"asset": "wedge"}}])");
  EXPECT_EQ(stage.main_space(), Space::three_d);
  view.space = Space::three_d;
  view.pitch = -1.5F;
  EXPECT_THAT(at({-0.5F, 1, -0.2F}), ElementsAre("roof", "floor"));
  EXPECT_THAT(at({0.6F, 1, 0.6F}), IsEmpty());
  EXPECT_NEAR(landing_point(stage, view, pixel({-0.5F, 1, -0.2F})).y, 1, 1e-3);
  EXPECT_LT(distance(landing_point(stage, view, pixel({3, 0, 2})), Vec3{3, 0, 2}), 1e-3);
}

TEST_F(Staged, a_gizmo_writes_only_what_its_handle_changes_in_2d) {
  show(R"([{"id": "a", "position": [3, 5]}])");
  using enum GizmoHandle;
  EXPECT_EQ(json(drag("a", GizmoTool::move, x, {20, 5}, {50.5F, 40})),
            json(R"({"position": [33.5, 5]})"));
  EXPECT_EQ(json(drag("a", GizmoTool::move, center, {3, 5}, {30, 41}, {.distance = 16})),
            json(R"({"position": [32, 48]})"));
  EXPECT_EQ(json(drag("a", GizmoTool::rotate, z, {43, 5}, {5, 45}, {.angle = pi / 4})),
            json(R"({"rotation": 1.5708})"));
  EXPECT_EQ(json(drag("a", GizmoTool::scale, y, {3, 25}, {9, 55})), json(R"({"scale": [1, 2.5]})"));
  EXPECT_EQ(drag("a", GizmoTool::move, y, {3, 25}, {80, 25}), "{}");
}

TEST_F(Staged, a_child_of_a_turned_stretched_or_mirrored_parent_follows_the_pointer) {
  std::mt19937 random(7);
  const auto any = [&](float low, float high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int round = 0; round < 60; ++round) {
    const bool is_flat = round % 2 == 0;
    view.space = is_flat ? Space::two_d : Space::three_d;
    const auto triple = [&](float low, float high) {
      return Vec3{any(low, high), any(low, high), any(low, high)};
    };
    Json parent =
        Json::object({{"id", "parent"}, {"position", vector_json(triple(-1, 1), view.space)}});
    parent.set("rotation", is_flat ? Json(any(-3, 3)) : vector_json(triple(-3, 3), view.space));
    parent.set("scale",
               vector_json(triple(0.5F, 2) * Vec3{round % 4 < 2 ? 1.0F : -1.0F, 1, 1}, view.space));
    const Json child = Json::object({{"id", "child"},
                                     {"parent", "parent"},
                                     {"position", vector_json(triple(-1, 1), view.space)}});
    show(to_string(Json::array({parent, child})));

    const Stance before = stage.stance_of("child", view.space).value();
    const Vec3 travel = triple(-2, 2) * Vec3{1, is_flat ? 1.0F : 0.0F, is_flat ? 0.0F : 1.0F};
    const Vec3 origin = before.world.position;
    GizmoDrag held({.origin = origin}, is_flat ? GizmoHandle::center : GizmoHandle::across_y, view,
                   pixel(origin));
    GizmoChange change = held.move_to(view, pixel(origin + travel), {});
    change.angle = 0.5F;
    stage.preview("child", view.space, change.applied_to(before, view.space));

    const Transform3D after = stage.stance_of("child", view.space).value().world;
    EXPECT_LT(distance(after.position, origin + travel), 2e-3) << round;
    const Vec3 spoke{1, 0, 0};
    EXPECT_LT(distance(after.rotation * spoke,
                       Quat::around({0, 0, 1}, 0.5F) * (before.world.rotation * spoke)),
              1e-3)
        << round;
  }
}

TEST_F(Staged, a_ring_turns_the_way_that_it_is_pulled_from_either_side) {
  show(R"([{"id": "a", "position": [0, 0, 0]}])");
  view.space = Space::three_d;
  for (const float pitch : {-1.2F, 1.2F}) {
    view.pitch = pitch;
    EXPECT_EQ(json(drag("a", GizmoTool::rotate, GizmoHandle::y, {1, 0, 0}, {0, 0, -1},
                        {.angle = pi / 4})),
              json(R"({"rotation": [0, 1.5708, 0]})"));
  }
}

TEST_F(Staged, every_handle_can_be_gripped_where_it_is_drawn) {
  for (const Space space : {Space::two_d, Space::three_d}) {
    for (const GizmoTool tool : {GizmoTool::move, GizmoTool::rotate, GizmoTool::scale}) {
      view.space = space;
      const Gizmo gizmo{tool, {1, 2, 0}};
      ASSERT_THAT(gizmo.shapes(view), testing::Not(IsEmpty()));
      for (const auto& [handle, pixels] : gizmo.shapes(view)) {
        const Vec2 point =
            pixels.size() == 4 ? lerp(pixels[0], pixels[2], 0.5F) : pixels[pixels.size() / 2];
        EXPECT_EQ(gizmo.handle_at(view, point), handle);
      }
      EXPECT_FALSE(gizmo.handle_at(view, {5, 5}));
    }
  }
}

TEST_F(Staged, zooming_keeps_the_point_under_the_pointer_and_framing_shows_all) {
  for (const Space space : {Space::two_d, Space::three_d}) {
    view.space = space;
    const Vec3 point = view.on_plane({100, 500}, view.focus, view.camera().forward()).value();
    view.zoom_at({100, 500}, 3);
    EXPECT_LT(distance(pixel(point), Vec2{100, 500}), 0.1F);

    const Box3 box{{-900, 40, 0}, {-300, 90, space == Space::two_d ? 0.0F : 70.0F}};
    view.frame(box);
    for (const Vec3 corner : {box.low, box.high})
      EXPECT_TRUE(Rect::from_corners({}, view.size).contains(pixel(corner)));
    EXPECT_GT(distance(pixel(box.low), pixel(box.high)), 300);
  }
}

TEST_F(Staged, only_a_view_from_far_off_is_brought_to_where_the_camera_looks) {
  show(R"([{"id": "camera", "position": [100, 2, 10], "camera_3d": {}}])");
  view.space = Space::three_d;
  const Viewpoint near_by = view;
  approach_camera(stage, view);
  EXPECT_EQ(view, near_by);

  view.distance = 500;
  approach_camera(stage, view);
  EXPECT_EQ(view.focus, (Vec3{100, 2, 0}));
  EXPECT_LT(view.distance, 30);
}

TEST_F(Staged, colliders_are_outlined_in_both_spaces) {
  show(R"([{"id": "wall", "body_2d": {"kind": "static", "shapes": [{"size": [40, 8]}]}},
           {"id": "crate", "body_3d": {"shapes": [{"size": [1, 1, 1]}]}}])");
  ASSERT_THAT(stage.problems(), IsEmpty());
  StagePicture picture(assets);
  ASSERT_TRUE(picture.draw(stage, view));
  picture.add_colliders(stage);
  EXPECT_EQ(picture.drawing().screen_list.size(), 4U);

  view.space = Space::three_d;
  ASSERT_TRUE(picture.draw(stage, view));
  picture.add_colliders(stage);
  // Each edge is drawn plainly where it is in sight, and faintly through what hides it.
  EXPECT_EQ(picture.drawing().scene_3d->lines().size(), 24U);
}

TEST_F(Staged, handles_are_replaced_alone_and_an_outline_may_pass_behind_the_eye) {
  show(
      R"([{"id": "floor", "position": [0, 0, 0], "scale": [2, 1, 90], "model": {"asset": "wedge"}}])");
  view = {.space = Space::three_d, .pitch = -0.3F, .yaw = 0};
  StagePicture picture(assets);
  ASSERT_TRUE(picture.draw(stage, view));
  picture.begin_handles();
  picture.add_selection(stage, "floor");
  // Of a flat box's twelve edges, the four along z are cut, and those at the near end are dropped.
  EXPECT_EQ(picture.drawing().overlay_list.size(), 8U);
  picture.begin_handles();
  EXPECT_EQ(picture.drawing().overlay_list.size(), 0U);
  EXPECT_EQ(picture.drawing().scene_3d->models().size(), 1U);
}

}  // namespace
}  // namespace tw::editor
