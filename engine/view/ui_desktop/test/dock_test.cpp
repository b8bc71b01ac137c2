#include <random>

#include <tickwork/json/json_writer.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui_desktop/dock.hpp>

#include "desktop.hpp"

namespace tw::ui {
namespace {

class Docking : public Desktop {
public:
  Docking() {
    // [dock]
    auto& dock = page.add<Dock>();
    dock.add_panel({.id = "view", .title = "View", .closable = false});
    dock.add_panel({.id = "log", .title = "Log", .side = DockSide::bottom});
    dock.add_panel({.id = "build", .title = "Build", .icon = "build", .beside = "log"});
    dock.add_panel({.id = "tree", .title = "Tree", .side = DockSide::left}).add<TextField>("text");
    // [/dock]
    panels = &dock;
    dock.on_change = [this] { ++changes; };
    std::size_t next = 0;
    for (const auto& child : dock.children()) {
      if (child->type() == "dock_panel") child->set_id(ids[next++]);
    }
    driver.frame();
  }

  /// "(tree | (view / log,build))"
  static std::string sketch(const Json& node) {
    if (const Json* split = node.find("split")) {
      return concat({"(", sketch(node.at("first")), *split == "row" ? " | " : " / ",
                     sketch(node.at("second")), ")"});
    }
    std::string tabs;
    for (const Json& tab : node.at("tabs").items())
      tabs += (tabs.empty() ? "" : ",") + tab.as_string();
    return tabs;
  }
  [[nodiscard]] std::string shape() const { return sketch(panels->save().at("root")); }
  Rect area_of(std::string_view id) { return page.get(id).area(); }
  void drag_tab(std::string_view id, Vec2 to) {
    driver.drag(page.get(concat({"dock.tab.", id})).area().min() + Vec2{12, 12}, to);
  }

  static constexpr std::array ids{"view", "log", "build", "tree"};
  Dock* panels = nullptr;
  int changes = 0;
};

TEST_F(Docking, panels_open_where_they_say_and_a_click_brings_one_forward) {
  EXPECT_EQ(shape(), "(tree | (view / log,build))");
  EXPECT_EQ(area_of("tree"), (Rect{0, 28, 199, 572}));
  EXPECT_FALSE(page.get("build").shown());
  driver.click("Build");
  EXPECT_TRUE(page.get("build").shown());
  EXPECT_FALSE(page.get("log").shown());
  EXPECT_EQ(changes, 1);
  EXPECT_FALSE(driver.frame());
}

TEST_F(Docking, a_dragged_tab_reorders_regroups_and_splits) {
  drag_tab("build", page.get("dock.tab.log").area().min() + Vec2{3, 10});
  EXPECT_EQ(shape(), "(tree | (view / build,log))");
  drag_tab("log", area_of("tree").center());
  EXPECT_EQ(shape(), "(tree,log | (view / build))");
  drag_tab("log", {760, 200});
  EXPECT_EQ(shape(), "(tree | ((view | log) / build))");
  drag_tab("log", {400, 596});
  EXPECT_EQ(shape(), "((tree | (view / build)) / log)");
  drag_tab("tree", {30, 200});
  EXPECT_EQ(shape(), "((tree | (view / build)) / log)");
  panels->reset();
  EXPECT_EQ(shape(), "(tree | (view / log,build))");
}

TEST_F(Docking, a_closed_panel_gives_up_its_room_and_comes_back_as_it_was) {
  driver.fill("text", "typed");
  driver.drag({201, 300}, {301, 300});
  const Rect before = area_of("tree");
  EXPECT_EQ(before.width, 299);
  driver.click("Tree", MouseCode::middle);
  driver.click("View", MouseCode::middle);
  EXPECT_EQ(shape(), "(view / log,build)");
  EXPECT_EQ(area_of("view").width, 800);
  panels->show("tree");
  EXPECT_NE(driver.find("typed"), nullptr);
  EXPECT_EQ(area_of("tree"), before);
}

TEST_F(Docking, the_keyboard_reaches_every_tab_and_moves_it) {
  driver.click("text");
  press({"Ctrl+F6", "Ctrl+F6", "Right"});
  EXPECT_TRUE(panels->is_in_front("build"));
  driver.press("Ctrl+PageDown");
  EXPECT_TRUE(panels->is_in_front("log"));
  ui.handle({.control = {DeviceKind::key, static_cast<std::uint16_t>(KeyCode::menu)}, .value = 1});
  press({"Down", "Down", "Down", "Enter"});
  EXPECT_EQ(shape(), "((tree | (view / build)) | log)");
}

TEST_F(Docking, a_crowded_bar_keeps_the_front_title_and_then_rests) {
  for (const char* id : {"Assets", "History", "Timeline"}) {
    panels->add_panel({.id = id, .title = id, .icon = "clock", .beside = "tree"});
  }
  driver.frame();
  EXPECT_THAT(driver.texts(), testing::Contains("Tree"));
  EXPECT_LE(page.get("dock.tab.Timeline").area().max().x, area_of("tree").max().x);
  EXPECT_EQ(page.get("dock.tab.Timeline").tooltip(), "Timeline");
  EXPECT_FALSE(driver.frame());
}

TEST_F(Docking, restoring_skips_strangers_and_repeats_and_refuses_nonsense) {
  const auto restore = [&](const std::string& root) {
    return panels->restore(
        parse_json(R"({"format": 1, "root": )" + root + "}", "dock.json").value());
  };
  ASSERT_TRUE(restore(R"({"split": "row", "first": {"tabs": ["gone"]},
                          "second": {"tabs": ["log", "log"], "front": "gone"}})"));
  EXPECT_EQ(shape(), "log,view");
  EXPECT_TRUE(panels->is_in_front("log"));
  for (const char* root : {"3", R"({"tabs": [1]})", R"({"split": "row", "first": {}})",
                           R"({"split": "up", "first": {}, "second": {}})",
                           R"({"split": "row", "share": 7, "first": {}, "second": {}})"}) {
    const Result<> result = restore(root);
    ASSERT_FALSE(result) << root;
    EXPECT_EQ(result.error().place.file, "dock.json");
    EXPECT_EQ(shape(), "log,view");
  }
}

TEST_F(Docking, whatever_is_done_the_front_panels_never_overlap_and_a_save_restores) {
  std::mt19937 random(7);
  for (int step = 0; step < 150; ++step) {
    const char* id = ids[random() % ids.size()];
    const Vec2 point{static_cast<float>(random() % 800), static_cast<float>(random() % 600)};
    const auto action = random() % 5;
    if (action == 0 && id != ids[0]) panels->close(id);
    if (action == 1) panels->show(id);
    if (action == 2) panels->move(id, static_cast<DockSide>(step % 5), ids[random() % ids.size()]);
    if (action == 3 && panels->is_open(id)) drag_tab(id, point);
    if (action == 4) {
      const Json saved = panels->save();
      panels->reset();
      ASSERT_TRUE(panels->restore(saved));
      ASSERT_EQ(to_string(panels->save()), to_string(saved));
    }
    driver.frame();
    for (const char* one : ids) {
      ASSERT_EQ(page.get(one).shown(), panels->is_in_front(one)) << step;
      for (const char* other : ids) {
        if (one == other || !page.get(one).shown() || !page.get(other).shown()) continue;
        ASSERT_FALSE(area_of(one).overlaps(area_of(other))) << step << shape();
      }
    }
  }
}

TEST_F(Desktop, a_splitter_follows_a_drag_and_leaves_each_side_some_room) {
  auto& splitter = page.add<Splitter>();
  Widget& left = splitter.add<Column>();
  Widget& right = splitter.add<Column>();
  splitter.on_change = [&](float) { heard.emplace_back("changed"); };
  driver.drag({400, 100}, {-50, 100});
  EXPECT_EQ(left.area().width, 64);
  EXPECT_EQ(right.area(), (Rect{68, 0, 732, 600}));
  EXPECT_EQ(heard.size(), 1U);
  left.set_visible(false);
  driver.frame();
  EXPECT_EQ(right.area().width, 800);
}

}  // namespace
}  // namespace tw::ui
