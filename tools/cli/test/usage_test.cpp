// What the tool does without building a game.
#include <tickwork/files/memory_file_system.hpp>

#include "command.hpp"
#include "recordings.hpp"
#include "tool.hpp"

namespace tw::test {
namespace {

TEST(Usage, every_command_has_help_with_an_example_and_is_in_the_manual) {
  const std::string manual = read_file(TICKWORK_SOURCE_DIR "/docs/command-line.md");
  std::string pages;
  for (const auto& page : std::filesystem::directory_iterator(TICKWORK_SOURCE_DIR "/docs")) {
    if (page.path().extension() == ".md") pages += read_file(page.path());
  }
  for (const cli::Command* command : cli::all_commands()) {
    const std::string name(command->name);
    EXPECT_TRUE(ends_with(tickwork({"--help"}), 0, {"  " + name + " "}));
    const auto help = tickwork({name, "--help"});
    EXPECT_TRUE(ends_with(help, 0, {"Examples:\n  tickwork " + name}));
    // The protocol has mcp's standard output to itself.
    if (name != "mcp") {
      EXPECT_TRUE(ends_with(help, 0, {"--json"}));
    }
    EXPECT_THAT(manual, testing::HasSubstr("tickwork " + name));
    for (const cli::Flag& flag : command->flags) {
      EXPECT_NE(pages.find(flag.name), std::string::npos) << flag.name;
    }
  }
}

TEST(Usage, a_wrong_call_ends_with_2_and_says_what_is_right) {
  const std::vector<std::pair<Words, std::string>> calls = {
      {{}, "Usage: tickwork"},
      {{"repaly"}, "Did you mean 'replay'?"},
      {{"--headless", "run"}, "Put the command first"},
      {{"run", "--headles"}, "Did you mean '--headless'?"},
      {{"run", "--update"}, "a flag of 'tickwork test'"},
      {{"run", "--ticks"}, "--ticks needs a value"},
      {{"run", "--record", "--headless"}, "--record needs a value"},
      {{"run", "--ticks", "1e4"}, "a whole number, not '1e4'"},
      {{"run", "--seed=-1"}, "a whole number, not '-1'"},
      {{"run", "--headless=no"}, "takes no value"},
      {{"run", "--sync-test=saev"}, "Did you mean 'save'?"},
      {{"run", "my", "game"}, "'game' is one word too many"},
      {{"run", ""}, "a path is missing"},
      {{"diff", "a.twreplay"}, "two files"},
      {{"new", "x", "--template", "4d"}, "no template '4d'"}};
  for (const auto& [words, remedy] : calls) EXPECT_TRUE(ends_with(tickwork(words), 2, {remedy}));
}

TEST(Usage, with_json_even_a_wrong_call_prints_one_object) {
  const Ran ran = tickwork({"run", "--json", "--\x1b[1m\xff"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_EQ(ran.json().at("ok"), false);
  EXPECT_EQ(ran.json().at("diagnostics").at(0).at("severity"), "error");
}

TEST(Usage, a_missing_or_broken_project_is_refused_before_anything_is_built) {
  const ScratchFolder scratch;
  EXPECT_TRUE(ends_with(tickwork({"run", "gone"}), 1, {"gone: error:", "no such folder"}));
  EXPECT_TRUE(ends_with(tickwork({"check"}), 1, {"has no project.json"}));
  write_file("project.json", "{\n  \"tick_rat\": 60\n}");
  EXPECT_TRUE(ends_with(tickwork({"run"}), 1, {"project.json:2:3: error:", "'tick_rate'?"}));
  EXPECT_TRUE(ends_with(tickwork({"replay"}), 1, {"last.twreplay", "records it"}));
  for (const auto& made : std::filesystem::directory_iterator(".tickwork")) {
    EXPECT_FALSE(made.path().filename().string().starts_with("build-")) << made;
  }
}

TEST(Usage, a_result_that_cannot_be_written_is_a_failure) {
  EXPECT_TRUE(ends_with(run_program({"sh", "-c", "\"$0\" --help >/dev/full", tickwork_program}), 1,
                        {"cannot write to standard output"}));
}

TEST(Usage, new_writes_over_nothing) {
  const ScratchFolder scratch;
  write_file("notes.txt", "mine");
  EXPECT_TRUE(ends_with(tickwork({"new", "."}), 1, {"new or empty"}));
  EXPECT_TRUE(ends_with(tickwork({"new", "notes.txt"}), 1, {"new or empty"}));
  EXPECT_EQ(read_file("notes.txt"), "mine");
}

TEST(Usage, doctor_finds_the_tools_and_warns_of_a_missing_display) {
  const Ran ran = tickwork({"doctor", "--json"}, {"DISPLAY=", "WAYLAND_DISPLAY="});
  EXPECT_TRUE(ends_with(ran, 0, {"doctor.no_display"}));
  EXPECT_TRUE(ran.json().at("found").at("compiler").is_string());
}

TEST(Recordings, the_five_before_the_last_are_kept_and_a_run_that_never_started_costs_none) {
  MemoryFileSystem files;
  for (int run = 1; run <= 8; ++run) {
    ASSERT_TRUE(cli::keep_last_recording(files, "game"));
    ASSERT_TRUE(cli::keep_last_recording(files, "game"));
    files.put(cli::recording_path("game"), concat({run}));
  }
  for (int age = 0; age <= 5; ++age) {
    EXPECT_EQ(files.read(cli::recording_path("game", age), 9), concat({8 - age}));
  }
  EXPECT_FALSE(files.exists(cli::recording_path("game", 6)));
}

}  // namespace
}  // namespace tw::test
