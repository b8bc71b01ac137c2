#include <random>

#include <tickwork/ui/fields.hpp>
#include <tickwork/ui_desktop/color_field.hpp>
#include <tickwork/ui_desktop/dialog.hpp>
#include <tickwork/ui_desktop/dock.hpp>
#include <tickwork/ui_desktop/menu.hpp>
#include <tickwork/ui_desktop/tree_view.hpp>

#include "desktop.hpp"

namespace tw::ui {
namespace {

/// Every commit throws the form away and makes another, as an inspector may.
void fill_form(Widget& form, int& commits) {
  const auto remake = [&form, &commits](auto&&...) { fill_form(form, ++commits); };
  form.clear();
  form.add<TextField>("text").on_commit = remake;
  form.add<NumberField>().on_commit = remake;
  form.add<Slider>().on_commit = remake;
  form.add<Checkbox>("check").on_change = remake;
  form.add<ColorField>().on_commit = remake;
  form.add<Dropdown>(std::vector<std::string>{"a", "b", "c"}).on_change = remake;
  form.add<Button>("ask", [&form, remake] { ask_text(*form.ui(), "Name", "", remake); });
}

void fill_tree(TreeView& tree, const std::function<std::vector<MenuItem>()>& items) {
  const auto width = std::make_shared<std::size_t>(3);
  const auto reshape = [&tree, width](auto&&...) {
    *width = (*width % 4) + 1;
    tree.reload();
  };
  tree.child_count = [width](TreeId id) { return id < 100 ? *width : 0; };
  tree.child_at = [](TreeId id, std::size_t index) { return (id * 10) + index + 1; };
  tree.describe = [](TreeId id) { return TreeRow{.text = concat({id})}; };
  tree.on_node_drag = [](TreeId id) { return DragData{"node", id, "node"}; };
  tree.accepts_node_drop = [](const DragData& data, TreeId, TreeDrop) {
    return data.kind == "node";
  };
  tree.on_node_menu = [&tree, items](TreeId, Vec2 at) {
    open_menu(*tree.ui(), items(), {at.x, at.y});
  };
  tree.on_node_drop = reshape;
  tree.on_rename = reshape;
  tree.on_select = reshape;
}

void act_at_random(Driver& driver, std::mt19937& random) {
  constexpr std::array keys{"Tab",   "Shift+Tab", "Enter", "Escape", "Up",      "Down",  "Left",
                            "Right", "Space",     "F2",    "End",    "Ctrl+F6", "Ctrl+A"};
  const Vec2 point{static_cast<float>(random() % 360), static_cast<float>(random() % 260)};
  const auto action = random() % 16;
  if (action < 3) return driver.click(point);
  if (action < 6) return driver.move_to(point);
  if (action < 8) return driver.button(action == 6);
  if (action == 8) return driver.click(point, MouseCode::right);
  if (action == 9) return driver.double_click(point);
  if (action == 10) return driver.type("7");
  if (action == 11) return driver.wheel(point, random() % 2 == 0 ? 1 : -1);
  driver.press(keys[random() % keys.size()]);
  driver.wait(0.3);
}

TEST(RandomInput, leaves_the_focus_somewhere_real_and_the_ui_at_rest) {
  int commits = 0;
  for (unsigned seed = 0; seed < 4; ++seed) {
    Ui ui;
    Driver driver(ui, {360, 260});
    auto& page = ui.root().add<Column>();
    auto& bar = page.add<MenuBar>();
    auto& dock = page.add<Dock>();
    const auto items = [&]() -> std::vector<MenuItem> {
      return {{"Reset", [&] { dock.reset(); }},
              {.text = "More", .items = {{"Note", [&] { show_toast(ui, "note"); }}}}};
    };
    for (const char* title : {"File", "Edit"}) bar.add_menu(title, items);
    fill_form(dock.add_panel({.id = "form", .title = "Form", .closable = false}).add<ScrollArea>(),
              commits);
    dock.add_panel({.id = "empty", .title = "Empty", .icon = "dot"});
    fill_tree(dock.add_panel({.id = "tree", .title = "Tree", .side = DockSide::left, .share = 0.4F})
                  .add<TreeView>(),
              items);

    std::mt19937 random(seed + (4 * static_cast<unsigned>(GTEST_FLAG_GET(random_seed))));
    for (int step = 0; step < 400; ++step) {
      act_at_random(driver, random);
      const Widget* focus = ui.focused();
      ASSERT_TRUE(focus == nullptr || (focus->shown() && focus->enabled())) << seed << ' ' << step;
      ASSERT_FALSE(driver.wait(0)) << seed << ' ' << step;
    }
    driver.button(false);
    for (int count = 0; count < 6; ++count) driver.press("Escape");
    driver.wait(20);
    EXPECT_THAT(ui.popups(), testing::IsEmpty()) << seed;
  }
  EXPECT_GT(commits, 10);
}

}  // namespace
}  // namespace tw::ui
