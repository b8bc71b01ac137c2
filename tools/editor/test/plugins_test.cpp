#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/cook/cook.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/editor/editor_program.hpp>
#include <tickwork/editor_core/test_project.hpp>
#include <tickwork/editor_shell/workbench.hpp>
#include <tickwork/plugins/survey.hpp>
#include <tickwork/ui_driver/driver.hpp>

namespace tw::editor {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string built_plugin(const std::string& name) {
  return real_file_system()
      .read(concat({TICKWORK_BINARY_DIR "/tools/editor/plugins/", name, ".so"}), SIZE_MAX)
      .value();
}

void install(const TestProject& project, std::initializer_list<std::string> names) {
  for (const std::string& name : names)
    project.write("plugins/" + name + ".so", built_plugin(name));
}

std::string log_after_loading(const TestProject& project) {
  Editor editor(project.folder);
  add_plugins(editor);
  editor.settle();
  std::string log;
  for (const LogLine& line : editor.log_lines()) log += line.text + "\n";
  return log;
}

TEST(Plugins, a_wrong_fingerprint_or_a_cycle_is_refused_before_any_of_the_code_runs) {
  const TestProject project;
  install(project, {"trap_old", "trap_heir", "trap_hen", "trap_egg"});
  project.write("plugins/notes.so", "no library");
  EXPECT_THAT(log_after_loading(project),
              AllOf(HasSubstr("'old' is refused: it was built for the SDK 0123456789abcdef-dev"),
                    HasSubstr(std::string(sdk_fingerprint())),
                    HasSubstr("'heir' is refused: it depends on 'old', which is refused"),
                    HasSubstr("'hen' is refused: it depends on itself: egg -> hen -> egg"),
                    HasSubstr("'egg' is refused: it depends on itself: egg -> hen -> egg"),
                    HasSubstr("'notes.so' is refused: it is not a Tickwork plugin")));
  EXPECT_STREQ(std::getenv("TICKWORK_TRAP_SPRUNG"), nullptr);

  // The trap does spring once its label is right.
  const TestProject mended;
  std::string library = built_plugin("trap_old");
  library.replace(library.find("0123456789abcdef-dev"), sdk_fingerprint().size(),
                  sdk_fingerprint());
  mended.write("plugins/old.so", library);
  EXPECT_THAT(log_after_loading(mended), HasSubstr("Loaded the plugin old"));
  EXPECT_STREQ(std::getenv("TICKWORK_TRAP_SPRUNG"), "old");
}

TEST(Plugins, one_that_lacks_its_dependency_or_shares_its_name_is_refused) {
  const TestProject project;
  install(project, {"spawn_tables"});
  project.write("plugins/twin.so", built_plugin("spawn_tables"));
  EXPECT_THAT(log_after_loading(project),
              AllOf(HasSubstr("it depends on 'tables', which is missing"),
                    HasSubstr("plugins/spawn_tables.so has the same name")));
}

void expect_table_is_cooked(const TestProject& project) {
  const std::string staged = project.folder + "/.tickwork/staged";
  Cook cook({.project = project.folder,
             .work_folder = project.folder + "/.tickwork/test",
             .roots = {"levels/wave"}});
  ASSERT_TRUE(cook.plan() && cook.cook() && cook.stage(staged))
      << to_string(cook.report().diagnostics.at(0));
  EXPECT_EQ(std::ranges::count(cook.report().steps, "levels/wave.csv", &CookStep::name), 1);

  project.write("levels/wave.csv", "name,x\nfine,1\nshort\n");
  Cook again({.project = project.folder,
              .work_folder = project.folder + "/.tickwork/test",
              .roots = {"levels/wave"},
              .by_content = true});
  EXPECT_FALSE(again.plan() && again.cook());
  EXPECT_THAT(to_string(again.report().diagnostics.at(0)),
              HasSubstr("levels/wave.csv:3: error: this row has 1 cells"));
}

TEST(Plugins, the_example_adds_an_importer_a_panel_a_command_and_an_inspector) {
  const TestProject project;
  project.write("levels/wave.csv",
                "\xef\xbb\xbfname,x,y\r\n\"Мite, \"\"big\"\"\",10,20.5\r\n\r\ncog,-3,4");
  install(project, {"spawn_tables", "tables"});
  ui::Ui ui;
  ui::Driver driver(ui);
  Workbench bench(ui, {.project = project.folder, .equip = [](Editor& editor) {
                         add_built_in_panels(editor);
                         add_plugins(editor);
                       }});
  Editor& editor = bench.editor();
  const auto settle = [&] {
    editor.settle();
    driver.frame();
  };

  ASSERT_TRUE(editor.run("view.tables"));
  settle();
  driver.click("Place levels/wave");
  settle();
  ASSERT_EQ(editor.document()->entity_count(), 2U);
  const std::string first = editor.document()->root().first_child->id;
  EXPECT_EQ(editor.document()->find(first)->title(), "Мite, \"big\"");
  EXPECT_TRUE(editor.document()->find(first)->body.at("position") == Json::array({10, 20.5}));

  editor.select_asset("levels/wave.csv");
  ASSERT_TRUE(editor.run("tables.place"));
  editor.set(first, "sprite", Json::object());
  editor.select({first});
  settle();
  EXPECT_EQ(editor.document()->entity_count(), 4U);
  driver.click("Bring forward");
  settle();
  EXPECT_EQ(editor.document()->find(first)->body.at("sprite").at("layer"), 1);

  expect_table_is_cooked(project);
}

}  // namespace
}  // namespace tw::editor
