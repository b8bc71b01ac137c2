#include <tickwork/ui_desktop/tree_view.hpp>

#include "desk.hpp"

namespace tw::editor::test {
namespace {

TEST(SceneTree, clicks_select_one_or_many_and_a_selection_from_elsewhere_is_unfolded) {
  Level level({"scene"});
  level.click("Герой");
  level.driver.hold({.shift = true});
  level.click("cart");
  level.driver.hold({});
  EXPECT_THAT(level.editor.selection().entities, ElementsAre("hero", "guard", "cart"));

  EXPECT_THAT(level.driver.texts(), Not(Contains("turret")));
  level.select({"guard/turret"});
  EXPECT_THAT(level.driver.texts(), Contains("turret"));
}

TEST(SceneTree, a_search_ignores_case_and_finds_what_a_prefab_gives) {
  Level level({"scene"});
  level.fill("scene.search", "гЕР");
  EXPECT_THAT(level.editor.selection().entities, ElementsAre("hero"));
  level.fill("scene.search", "has:Health");
  EXPECT_THAT(level.editor.selection().entities, ElementsAre("hero", "guard"));
  level.fill("scene.search", "has:light LA");
  EXPECT_THAT(level.editor.selection().entities, ElementsAre("lamp"));
}

TEST(SceneTree, an_entity_is_renamed_in_place) {
  Level level({"scene"});
  level.click("cart");
  level.driver.press("F2");
  level.driver.type("wagon");
  level.driver.press("Enter");
  level.settle();
  EXPECT_EQ(level.stored("cart", "name"), R"("wagon")");
  EXPECT_THAT(level.driver.texts(), Contains("wagon"));
}

TEST(SceneTree, dragged_entities_keep_their_place_in_the_world_in_one_step) {
  Level level({"scene"});
  level.select({"guard", "hero"});
  level.drag("Герой", "cart");
  const Node* first = level.editor.document()->find("cart")->first_child;
  ASSERT_NE(first->next, nullptr);
  EXPECT_EQ(first->next->id, "hero");
  EXPECT_EQ(first->next->next->id, "guard");
  EXPECT_EQ(json_literal(level.stored("hero", "position")), Json::array({-40, 45}));
  EXPECT_EQ(json_literal(level.stored("hero", "scale")), Json::array({0.5, 0.5}));
  EXPECT_NEAR(json_literal(level.stored("hero", "rotation")).as_double(), -1.5708, 1e-4);

  level.undo();
  EXPECT_FALSE(level.editor.document()->unsaved);
}

TEST(SceneTree, nothing_is_dropped_inside_itself_or_inside_an_instance) {
  Level level({"scene"});
  level.select({"lamp"});
  level.select({"guard/turret"});
  level.drag("cart", "lamp");
  level.drag("cart", "turret");
  EXPECT_FALSE(level.editor.document()->unsaved);
  EXPECT_THAT(level.notices, IsEmpty());
}

TEST(SceneTree, a_prefab_is_placed_by_dragging_it_onto_its_parent) {
  Level level({"scene", "assets"});
  level.fill("assets.search", "prefab");
  level.drag("asset:prefabs/tank.prefab.json", "cart");
  EXPECT_EQ(level.editor.document()->find("cart")->last_child->body.at("prefab"), "prefabs/tank");
}

TEST(SceneTree, a_large_scene_has_no_more_widgets_and_a_value_does_not_list_it_again) {
  const auto count_widgets = [](int entity_count) {
    std::string entities = R"({"id": "first"})";
    for (int at = 1; at < entity_count; ++at) entities += concat({R"(,{"id": "e)", at, R"("})"});
    Level level({"scene"},
                {{"scenes/main.scene.json", concat({R"({"entities": [)", entities, "]}"})}});
    auto& tree = level.ui.root().get<ui::TreeView>("scene.tree");
    EXPECT_EQ(tree.row_count(), static_cast<std::size_t>(entity_count));
    int asked = 0;
    tree.child_count = [&asked, inner = tree.child_count](ui::TreeId id) {
      return ++asked, inner(id);
    };
    level.editor.set("first", "name", "renamed");
    level.settle();
    EXPECT_THAT(level.driver.texts(), Contains("renamed"));
    EXPECT_LT(asked, 200);
    int widgets = 0;
    level.ui.root().visit([&](ui::Widget& /*widget*/) { ++widgets; });
    return widgets;
  };
  EXPECT_EQ(count_widgets(3000), count_widgets(300));
}

}  // namespace
}  // namespace tw::editor::test
