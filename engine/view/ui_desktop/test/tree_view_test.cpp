#include <tickwork/ui_desktop/tree_view.hpp>

#include "desktop.hpp"

namespace tw::ui {
namespace {

using testing::ElementsAre;

/// The children of 1 are 11, 12 and 13, and so on down to `deepest`.
class Trees : public Desktop {
public:
  Trees() {
    tree.child_count = [this](TreeId id) { return id < deepest ? 3U : 0U; };
    tree.child_at = [](TreeId id, std::size_t index) { return (id * 10) + index + 1; };
    tree.parent_of = [](TreeId id) { return id / 10; };
    tree.describe = [this](TreeId id) {
      ++described;
      return TreeRow{.text = concat({id})};
    };
  }

  TreeView& tree = page.add<TreeView>();
  TreeId deepest = 100;
  int described = 0;
};

TEST_F(Trees, fold_by_arrow_keys_and_by_the_twist) {
  driver.click("2");
  press({"Right", "Right", "Down", "Right"});
  EXPECT_THAT(driver.texts(), ElementsAre("1", "2", "21", "22", "221", "222", "223", "23", "3"));
  press({"Down", "Left"});
  EXPECT_THAT(tree.selection(), ElementsAre(22));
  driver.click(tree.list().item_area(1).min() + Vec2{10, 12});
  EXPECT_THAT(driver.texts(), ElementsAre("1", "2", "3"));
  EXPECT_THAT(tree.selection(), ElementsAre(22));
}

TEST_F(Trees, keep_the_selection_by_id_in_the_order_of_choosing) {
  driver.click("3");
  driver.hold({.ctrl = true});
  driver.click("2");
  tree.set_open(1, true);
  driver.frame();
  EXPECT_THAT(tree.selection(), ElementsAre(3, 2));
  EXPECT_THAT(tree.list().selection(), ElementsAre(4, 5));
}

TEST_F(Trees, describe_only_what_is_in_sight) {
  deepest = 100'000'000;
  tree.set_all_open(true);
  tree.show(333'333'332);
  EXPECT_NE(driver.find("333333332"), nullptr);
  EXPECT_EQ(tree.row_count(), 29'523U);
  EXPECT_LT(described, 30);
}

TEST_F(Trees, rename_in_place_unless_escape_is_pressed) {
  tree.on_rename = [&](TreeId id, const std::string& name) {
    heard.push_back(concat({id, "=", name}));
  };
  driver.click("2");
  for (const char* ending : {"Escape", "Enter"}) {
    driver.press("F2");
    driver.type(ending);
    driver.press(ending);
  }
  press({"F2", "Enter", "Down", "F2"});
  driver.type("clicked away");
  driver.click("1");
  EXPECT_THAT(heard, ElementsAre("2=Enter", "3=clicked away"));
}

TEST_F(Trees, drop_before_into_or_after_and_unfold_under_a_drag) {
  tree.on_node_drag = [](TreeId id) { return DragData{"node", id}; };
  tree.accepts_node_drop = [](const DragData& data, TreeId id, TreeDrop) {
    return data.value != id;
  };
  tree.on_node_drop = [&](const DragData&, TreeId id, TreeDrop place) {
    heard.push_back(
        concat({std::array{"before ", "into ", "after "}[static_cast<int>(place)], id}));
  };
  for (const float down : {-10.0F, 0.0F, 10.0F, 200.0F, -48.0F}) {
    driver.drag(driver.point_of("1"), driver.point_of("3") + Vec2{50, down});
  }
  EXPECT_THAT(heard, ElementsAre("before 3", "into 3", "after 3", "into 0"));
  driver.move_to(driver.point_of("1"));
  driver.button(true);
  driver.move_to(driver.point_of("2"));
  driver.wait(1);
  EXPECT_TRUE(tree.is_open(2));
}

}  // namespace
}  // namespace tw::ui
