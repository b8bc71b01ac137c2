#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/editor_core/test_project.hpp>
#include <tickwork/editor_shell/workbench.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui_driver/driver.hpp>
#include <tickwork/workspace/shape.hpp>

#include "picker.hpp"

namespace tw::editor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string main_path = "scenes/main.scene.json";

constexpr std::string_view cameras_only = R"({"format": 1, "processes": [], "tags": [],
  "installers": [], "behaviours": [], "keys": [], "scene_members": [],
  "builtin_keys": [{"name": "tw:camera", "type": "Camera"}], "types": {"Camera": {"fields": []}}})";

/// One field, which renames the hero as an inspector would.
struct NamePanel : Panel {
  NamePanel(Editor& editor, ui::Widget& root) {
    auto& field = root.add<ui::TextField>();
    field.set_id("name");
    field.on_commit = [&editor](const std::string& text) { editor.set("hero", "name", text); };
  }
  void update(const Changes& /*changes*/) override {}
};

class Shell : public testing::Test {
protected:
  Shell() {
    project.write(
        main_path,
        R"({"entities": [{"id": "hero", "slots": {"hand": "sword"}, "children": [{"id": "sword"}]}]})");
    start();
  }

  void start() {
    bench.reset();
    const auto equip = [](Editor& editor) {
      editor.add_panel(
          {"names", "Names", DockArea::centre, true, [](Editor& owner, ui::Widget& root) {
             return std::make_unique<NamePanel>(owner, root);
           }});
    };
    bench.emplace(
        ui, WorkbenchOptions{
                .project = project.folder, .equip = equip, .on_quit = [this] { has_quit = true; }});
    settle();
  }
  void settle() {
    editor().settle();
    bench->refresh();
    driver.frame();
  }
  void press(std::string_view keys) {
    driver.press(keys);
    settle();
  }
  void click(std::string_view name) {
    driver.click(name);
    settle();
  }
  void rename_hero(const std::string& name) {
    editor().set("hero", "name", name);
    settle();
  }
  Editor& editor() { return bench->editor(); }
  std::string hero() { return editor().document()->find("hero")->title(); }

  TestProject project{{}, json_literal(cameras_only)};
  ui::Ui ui;
  ui::Driver driver{ui};
  std::optional<Workbench> bench;
  bool has_quit = false;
};

TEST_F(Shell, the_palette_runs_the_command_that_was_typed) {
  press("Ctrl+Shift+P");
  driver.type("add empty");
  press("Enter");
  EXPECT_EQ(editor().document()->entity_count(), 3U);
  EXPECT_EQ(editor().selection().entities.size(), 1U);
  EXPECT_THAT(bench->title(), testing::StartsWith("* scenes/main"));
  EXPECT_TRUE(ui.popups().empty());
}

TEST(Picker, a_whole_word_outranks_scattered_letters_in_any_case) {
  EXPECT_GT(match_score("save", "File: Save all"), match_score("save", "Show a vertex"));
  EXPECT_GT(match_score("play", "Play: Play"), match_score("play", "Play: Play with two players"));
  EXPECT_TRUE(match_score("ёж", "art/ЁЖИК"));
  EXPECT_FALSE(match_score("undo", "Edit: Redo"));
}

TEST_F(Shell, save_takes_in_what_is_still_being_typed) {
  click("name");
  driver.type("Герой");
  press("Ctrl+S");
  EXPECT_THAT(project.read(main_path), HasSubstr("Герой"));
}

TEST_F(Shell, undo_past_the_first_edit_is_no_error) {
  rename_hero("one");
  rename_hero("two");
  for (int count = 0; count < 4; ++count) driver.press("Ctrl+Z");
  driver.press("Ctrl+Y");
  settle();
  EXPECT_EQ(hero(), "one");
  for (const LogLine& line : editor().log_lines())
    EXPECT_EQ(line.severity, Severity::note) << line.text;
}

TEST_F(Shell, quitting_asks_about_unsaved_edits_and_does_as_told) {
  rename_hero("kept");
  press("Ctrl+Q");
  press("Escape");
  EXPECT_FALSE(has_quit);
  press("Ctrl+Q");
  click("Save");
  EXPECT_TRUE(std::exchange(has_quit, false));

  rename_hero("dropped");
  press("Ctrl+Q");
  click("Discard");
  EXPECT_TRUE(has_quit);
  start();
  EXPECT_EQ(driver.find("Recover"), nullptr);
  EXPECT_EQ(hero(), "kept");
}

TEST_F(Shell, edits_that_were_left_unsaved_are_offered_until_taken_or_discarded) {
  rename_hero("lost");
  start();
  click("Later");
  EXPECT_EQ(hero(), "hero");
  start();
  click("Recover");
  EXPECT_EQ(hero(), "lost");
  EXPECT_THAT(project.read(main_path), Not(HasSubstr("lost")));
  start();
  click("Discard");
  start();
  EXPECT_EQ(driver.find("Recover"), nullptr);
}

TEST_F(Shell, a_file_that_changes_outside_is_reloaded_unless_it_has_unsaved_edits) {
  project.write(main_path, R"({"entities": [{"id": "hero", "name": "outside"}]})");
  settle();
  EXPECT_EQ(hero(), "outside");

  rename_hero("mine");
  project.write(main_path, R"({"entities": [{"id": "hero", "name": "outside again"}]})");
  settle();
  click("Later");
  press("Ctrl+S");
  EXPECT_THAT(project.read(main_path), HasSubstr("outside again"));
  click("Keep mine");
  EXPECT_THAT(project.read(main_path), HasSubstr("mine"));

  rename_hero("mine again");
  project.write(main_path, R"({"entities": [{"id": "hero", "name": "theirs"}]})");
  settle();
  click("Load the file");
  EXPECT_EQ(hero(), "theirs");
}

TEST_F(Shell, a_new_scene_gets_a_tab_that_is_there_after_a_restart) {
  press("Ctrl+N");
  driver.type("cave 2");
  press("Enter");
  ASSERT_EQ(editor().document()->name(), "scenes/cave 2");
  press("Ctrl+S");
  ASSERT_THAT(project.read("scenes/cave 2.scene.json"), HasSubstr("camera"));
  start();
  EXPECT_THAT(editor().open_paths(), ElementsAre(main_path, "scenes/cave 2.scene.json"));
  EXPECT_EQ(editor().document()->name(), "scenes/cave 2");
  click("tab " + main_path);
  press("Ctrl+W");
  EXPECT_THAT(editor().open_paths(), ElementsAre("scenes/cave 2.scene.json"));
}

TEST_F(Shell, a_pasted_copy_refers_to_its_own_parts) {
  editor().select({"sword", "hero"});
  press("Ctrl+C");
  press("Ctrl+V");
  ASSERT_EQ(editor().document()->entity_count(), 4U);
  const Node& copy = *editor().document()->find(editor().selection().entities.at(0));
  EXPECT_NE(copy.id, "hero");
  EXPECT_EQ(text_or(copy.body.at("slots"), "hand"), copy.first_child->id);
  press("Delete");
  EXPECT_EQ(editor().document()->entity_count(), 2U);
}

}  // namespace
}  // namespace tw::editor
