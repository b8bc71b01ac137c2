#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/editor_core/test_project.hpp>
#include <tickwork/editor_shell/start_page.hpp>
#include <tickwork/ui_driver/driver.hpp>

namespace tw::editor {
namespace {

TEST(StartPage, offers_recent_projects_that_still_exist_and_refuses_a_name_that_is_a_path) {
  const TestProject settings;
  settings.write("Пещера/project.json", "{}");
  remember_project(settings.folder, settings.folder + "/Пещера");
  remember_project(settings.folder, settings.folder + "/deleted");
  ui::Ui ui;
  ui::Driver driver(ui);
  std::string opened;
  add_start_page(ui.root(), {.settings_folder = settings.folder,
                             .on_open = [&](const std::string& project) { opened = project; }});
  driver.frame();
  EXPECT_EQ(driver.find("deleted"), nullptr);

  driver.fill("start.name", "../up");
  EXPECT_THAT(driver.find("start.problem")->text(), testing::HasSubstr("without '/'"));
  EXPECT_EQ(opened, "");
  driver.click("Пещера");
  EXPECT_EQ(opened, settings.folder + "/Пещера");
}

}  // namespace
}  // namespace tw::editor
