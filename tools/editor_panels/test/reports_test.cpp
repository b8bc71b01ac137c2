#include <tickwork/authoring/authoring.hpp>

#include "desk.hpp"

namespace tw::editor::test {
namespace {

TEST(History, names_each_steps_author_and_goes_back_and_forth_by_double_click) {
  Level level({"history"});
  level.editor.set("hero", "name", "first");
  level.settle();
  const Json operation = json_literal(
      R"({"op": "set", "document": "scenes/main.scene.json", "entity": "hero", "path": "name", "value": "second"})");
  Authoring other_program(level.folder);
  ASSERT_TRUE(flag_or(
      other_program.call({.name = "edit",
                          .arguments = Json::object(
                              {{"operations", Json::array({operation})}, {"label", "Rename it"}}),
                          .author = "mcp:scout"}),
      "ok"));
  level.settle();
  EXPECT_THAT(level.driver.texts(),
              testing::IsSupersetOf({"Rename it", "scout (MCP)", "Set name", "You"}));

  for (const auto& [step, name] :
       {std::pair("The start", "Герой"), std::pair("Rename it", "second")}) {
    level.driver.double_click(level.driver.point_of(step));
    level.settle();
    EXPECT_EQ(json_literal(level.stored("hero", "name")), name);
  }
}

TEST(Log, filters_copies_and_leads_to_a_lines_place) {
  Level level({"log"});
  level.editor.log("play", "the game began");
  level.editor.log("import", "scenes/main.scene.json:4:14: error: no such guard");
  level.settle();
  level.click("Only problems");
  level.click("Copy the selected lines, or all");
  EXPECT_EQ(level.ui.clipboard().text(), "scenes/main.scene.json:4:14: error: no such guard\n");
  level.driver.double_click(level.driver.point_of("import"));
  EXPECT_THAT(level.editor.selection().entities, ElementsAre("guard"));

  level.click("log.clear");
  level.click("Only problems");
  EXPECT_THAT(level.driver.texts(), Not(Contains("the game began")));
}

}  // namespace
}  // namespace tw::editor::test
