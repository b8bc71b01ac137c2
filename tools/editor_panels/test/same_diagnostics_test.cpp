#include <filesystem>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/ui/controls.hpp>
#include <tickwork/ui/scrolling.hpp>

#include "desk.hpp"

// One real game is built from the Build panel, by `tickwork build`, and through `tickwork mcp`.

namespace tw::editor::test {
namespace {

constexpr const char* tickwork_program = TICKWORK_BINARY_DIR "/bin/tickwork";
constexpr const char* good_shader =
    "float glow() { return 1; }\n[shader(\"fragment\")] float4 paint() : SV_Target { return "
    "glow(); }\n";
constexpr const char* good_scene = R"({"entities": [{"id": "first"},
  {"id": "eye", "camera": {"zoom": 2}}]})";

using Lines = std::vector<std::string>;

Lines lines_of(const Json& result, const std::string& folder) {
  Lines lines;
  for (const Diagnostic& problem : diagnostics_of(result)) {
    const Place& at = problem.place;
    const std::string place =
        at.file.empty() ? ""
                        : concat({at.file.substr(folder.size() + 1), ":", at.line, ":", at.column});
    lines.push_back(concat({problem.message, "|", problem.remedy, "|", place, "|", problem.code}));
  }
  return lines;
}

Lines lines_in_panel(Desk& desk) {
  Lines lines;
  for (const auto& row : desk.ui.root().get("build.problems").children()) {
    if (!row->has_class("diagnostic")) continue;
    const auto text = [&](std::string_view id) {
      return row->find(id) != nullptr ? row->get(id).text() : "";
    };
    lines.push_back(
        concat({text("message"), "|", text("remedy"), "|", text("place"), "|", text("code")}));
  }
  return lines;
}

std::string build_in_panel(Desk& desk, bool cancels = false) {
  desk.driver.wait(1);
  desk.driver.click("build.start");
  cancels ? desk.driver.click("build.cancel") : desk.editor.settle();
  const ui::Widget& start = desk.ui.root().get("build.start");
  EXPECT_TRUE(desk.editor.update_until([&] { return start.enabled(); }, 600));
  desk.driver.frame();
  return desk.ui.root().get("build.status").text();
}

Json build_on_command_line(const std::string& folder) {
  const ChildExit exit =
      run_child({.command = {tickwork_program, "build", folder, "--config=dev", "--json"},
                 .inherits_environment = true})
          .value();
  EXPECT_EQ(exit.status, 1);
  return json_literal(exit.output);
}

Json build_through_mcp(const std::string& folder) {
  Child server =
      Child::start({.command = {tickwork_program, "mcp", folder}, .inherits_environment = true})
          .value();
  server.send(
      to_string(json_literal(R"({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {
    "name": "build", "arguments": {"config": "dev", "wait_seconds": 600},
    "_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
              "io.modelcontextprotocol/clientCapabilities": {}}}})")) +
      "\n");
  return json_literal(server.read_line().value()).at("result").at("structuredContent");
}

Files published_in(const TestProject& project) {
  Files files{{"schema", project.read(".tickwork/schema.json")}};
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(project.folder + "/.tickwork/packages")) {
    const std::string path = entry.path().lexically_relative(project.folder);
    if (entry.is_regular_file()) files[path] = project.read(path);
  }
  return files;
}

TEST(Build, a_shader_or_schema_error_is_the_same_everywhere_and_the_last_good_build_stays) {
  const TestProject project(
      {{"project.json", R"({"start_scene": "scenes/main", "content": {"preload": ["fx/lit"]}})"},
       {"scenes/main.scene.json", good_scene},
       {"fx/lit.slang", good_shader},
       {"src/game.cpp", ""}});
  std::filesystem::remove(project.folder + "/.tickwork/schema.json");
  Desk desk({"build"}, project.folder);
  desk.click("build.config");
  desk.click("Development");
  EXPECT_EQ(build_in_panel(desk, true), "The build was cancelled");
  desk.editor.set("first", "name", "saved by the build");
  desk.settle();
  ASSERT_THAT(build_in_panel(desk), HasSubstr("succeeded"))
      << testing::PrintToString(lines_in_panel(desk));
  EXPECT_THAT(project.read("scenes/main.scene.json"), HasSubstr("saved by the build"));
  const Files last_good = published_in(project);
  ASSERT_GT(last_good.size(), 3U);

  const auto expect_everywhere = [&](std::string_view cause) {
    EXPECT_THAT(build_in_panel(desk), HasSubstr("The build failed"));
    const Lines shown = lines_in_panel(desk);
    EXPECT_THAT(shown, Contains(HasSubstr(cause)));
    EXPECT_EQ(lines_of(build_on_command_line(project.folder), project.folder), shown);
    EXPECT_EQ(lines_of(build_through_mcp(project.folder), project.folder), shown);
    EXPECT_TRUE(published_in(project) == last_good);
    EXPECT_THAT(desk.driver.texts(), Contains(HasSubstr("Last good build: .tickwork/packages/")));
  };
  project.write("fx/lit.slang",
                "[shader(\"fragment\")] float4 paint() : SV_Target { return glow(); }\n");
  expect_everywhere("|fx/lit.slang:1:");
  EXPECT_THAT(desk.driver.texts(), Contains("fx/lit.slang changed"));
  ui::Widget& first_step = *desk.ui.root().get<ui::VirtualList>("build.steps").row_of(0);
  EXPECT_EQ(first_step.get("name").text(), "fx/lit.slang");
  EXPECT_EQ(first_step.get<ui::Icon>("icon").icon(), "error");

  project.write("fx/lit.slang", good_shader);
  project.write("scenes/main.scene.json", R"({"entities": [{"id": "first"},
  {"id": "eye", "camera": {"zom": 2}}]})");
  expect_everywhere("Did you mean 'zoom'?|scenes/main.scene.json:2:");
  desk.click("place");
  EXPECT_THAT(desk.editor.selection().entities, ElementsAre("eye"));

  project.write("scenes/main.scene.json", good_scene);
  project.write("src/game.cpp", R"(#include <tickwork/entity/key.hpp>
    inline const tw::Key<int> pace{"speed"};
    inline const tw::Key<float> haste{"speed"};)");
  expect_everywhere("more than one key named 'speed'");
}

}  // namespace
}  // namespace tw::editor::test
