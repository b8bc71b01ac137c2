// The real program on a real game, in a folder with spaces and Unicode. The tests share one copy of
// it, so that it is built once.
#include <cstdlib>
#include <map>
#include <optional>
#include <sstream>

#include <tickwork/child_process/file_lock.hpp>

#include "tool.hpp"

namespace tw::test {
namespace {

namespace fs = std::filesystem;

const std::string game = "my gäme 世界";

void copy_game(const std::string& folder) {
  fs::copy(TICKWORK_SOURCE_DIR "/tools/cli/test/game", folder, fs::copy_options::recursive);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

Ran run(const Words& flags, const std::string& project = game) {
  Words words = {"run", project, "--headless"};
  words.insert(words.end(), flags.begin(), flags.end());
  if (std::ranges::count(flags, "--ticks") == 0) words.insert(words.end(), {"--ticks", "120"});
  return tickwork(words);
}

std::string player_path(const std::string& name) {
  return game + "/.tickwork/build-" + fs::path(TICKWORK_BINARY_DIR).filename().string() + "/bin/" +
         name;
}

class Game : public testing::Test {
protected:
  static void SetUpTestSuite() {
    scratch.emplace();
    copy_game(game);
    ::setenv("TICKWORK_LAST_RUN", fs::absolute("last-run").c_str(), 1);
  }
  static void TearDownTestSuite() { scratch.reset(); }

  void TearDown() override {
    for (const auto& [path, text] : originals_) {
      fs::remove(path);
      if (text) write_file(path, *text);
    }
  }

  /// Until the end of the test. No text removes the file.
  void change(const std::string& name, std::optional<std::string> text) {
    const std::string path = game + "/" + name;
    originals_.try_emplace(path, fs::exists(path) ? std::optional(read_file(path)) : std::nullopt);
    fs::remove(path);
    if (text) write_file(path, *text);
  }
  void edit(const std::string& name, std::string_view from, std::string_view to) {
    change(name, replaced(read_file(game + "/" + name), from, to));
  }

private:
  static inline std::optional<ScratchFolder> scratch;
  std::map<std::string, std::optional<std::string>> originals_;
};

TEST_F(Game, a_run_is_recorded_and_replay_alone_plays_it_to_the_same_hash) {
  const Ran played = run({"--input", "random", "--seed", "7", "--json"});
  ASSERT_TRUE(ends_with(played, 0));
  EXPECT_EQ(played.json().at("ticks"), 120);
  EXPECT_EQ(played.json().at("diagnostics"), Json::array());
  const std::string last = game + "/.tickwork/last.twreplay";
  for (Words words : {Words{}, Words{game + "/"}, Words{last}, Words{game, last}}) {
    words.insert(words.begin(), {"replay", "--headless", "--json"});
    const Ran replayed = tickwork(words);
    ASSERT_TRUE(ends_with(replayed, 0));
    EXPECT_EQ(replayed.json().at("hash"), played.json().at("hash"));
  }
  const std::string recording = read_file(last);
  EXPECT_NE(run({"--input", "random", "--seed", "8", "--json"}).json().at("hash"),
            played.json().at("hash"));
  EXPECT_EQ(read_file(game + "/.tickwork/last-1.twreplay"), recording);
}

TEST_F(Game, an_input_script_plays_and_passes_the_sync_test) {
  write_file("two jumps.input", "wait 10\ntap jump\nwait 10\ntap jump\n");
  EXPECT_TRUE(ends_with(run({"--input", "two jumps.input", "--sync-test", "--state-at", "60"}), 0,
                        {"\"jumps\": 2"}));
}

TEST_F(Game, editing_content_or_a_setting_compiles_nothing) {
  ASSERT_TRUE(ends_with(run({}), 0));
  const auto built_at = fs::last_write_time(player_path("game_headless"));
  edit("project.json", "\"Walker\"", "\"Runner\"");
  edit("scenes/main.scene.json", "0.5", "0.75");
  ASSERT_TRUE(ends_with(run({}), 0));
  EXPECT_EQ(fs::last_write_time(player_path("game_headless")), built_at);
}

TEST_F(Game, files_saved_on_windows_play_an_earlier_replay) {
  ASSERT_TRUE(ends_with(run({"--input", "random"}), 0));
  for (const char* const name : {"project.json", "scenes/main.scene.json"}) {
    std::string text = "\xef\xbb\xbf";
    for (const char letter : read_file(game + "/" + name))
      text += letter == '\n' ? "\r\n" : std::string(1, letter);
    change(name, text);
  }
  const Ran replayed = tickwork({"replay", "--headless", "--json"});
  EXPECT_TRUE(ends_with(replayed, 0, {"\"diagnostics\": []"}));
}

TEST_F(Game, a_missing_or_broken_scene_is_named) {
  EXPECT_TRUE(ends_with(run({"--scene", "scenes/mian"}), 1, {"scenes/mian", "'scenes/main'?"}));
  edit("scenes/main.scene.json", "[32, 24],", "[32, 24]");
  EXPECT_TRUE(ends_with(run({}), 1, {game + "/scenes/main.scene.json:6:7: error: expected ','"}));
  change("scenes/main.scene.json", std::nullopt);
  EXPECT_TRUE(
      ends_with(run({}), 1, {game + "/project.json:4:18: error:", "main.scene.json' is gone"}));
}

TEST_F(Game, a_missing_or_broken_image_is_named) {
  change("art/dot.png", read_file(game + "/art/dot.png").substr(0, 50));
  EXPECT_TRUE(ends_with(run({}), 1, {game + "/art/dot.png: error:", "cut short"}));
  change("art/dot.png", std::nullopt);
  EXPECT_TRUE(ends_with(run({}), 1, {game + "/scenes/main.scene.json:6:", "art/dot"}));
}

TEST_F(Game, an_unknown_process_type_or_field_is_named_with_the_nearest) {
  edit("scenes/main.scene.json", "jumps", "jumsp");
  EXPECT_TRUE(ends_with(run({}), 1, {"main.scene.json:8:", "'jumsp'", "'jumps'?"}));
  edit("scenes/main.scene.json", "Walker", "Wlaker");
  EXPECT_TRUE(ends_with(run({}), 1, {"main.scene.json:8:", "'Wlaker'", "'Walker'?"}));
}

TEST_F(Game, a_missing_or_broken_replay_is_named) {
  EXPECT_TRUE(ends_with(tickwork({"replay", game, "gone.twreplay", "--headless"}), 1,
                        {"gone.twreplay: error:"}));
  ASSERT_TRUE(ends_with(run({"--input", "random", "--record", "good.twreplay"}), 0));
  std::string altered = read_file("good.twreplay");
  altered[altered.size() / 2] ^= 1;
  for (const std::string& bytes :
       {altered, altered.substr(0, 10), std::string("junk"), std::string()}) {
    write_file("bad.twreplay", bytes);
    EXPECT_TRUE(ends_with(tickwork({"replay", game, "bad.twreplay", "--headless"}), 1,
                          {"bad.twreplay: error:"}));
  }
}

TEST_F(Game, a_full_world_names_the_setting_to_raise) {
  EXPECT_TRUE(ends_with(run({"--scene", "scenes/hoard"}), 1, {"Troublemaker", "world_memory_mb"}));
}

TEST_F(Game, state_kept_outside_the_world_is_caught) {
  EXPECT_TRUE(
      ends_with(run({"--scene", "scenes/count", "--sync-test"}), 1, {"total", "ticks_seen"}));
  EXPECT_TRUE(ends_with(run({"--scene", "scenes/allocate"}), 1, {"Troublemaker", "heap"}));
}

TEST_F(Game, a_crash_is_reported_and_its_recording_plays_up_to_the_fault) {
  const Ran crashed = run({"--scene", "scenes/crash", "--json"});
  EXPECT_TRUE(ends_with(crashed, 1, {"game.crashed", "last.twreplay"}));
  EXPECT_EQ(crashed.json().at("ok"), false);
  EXPECT_TRUE(ends_with(tickwork({"replay", "--headless", "--ticks", "30"}), 0));
  EXPECT_TRUE(ends_with(tickwork({"replay", "--headless"}), 1, {"crashed"}));
}

TEST_F(Game, a_failed_commands_report_fails_again_with_one_command_line) {
  // Only the second fails, so the report must hold what the first one left.
  write_file("spend.input", "repeat 2\ncommand Spend {\"amount\": 3}\nwait 1\nend\n");
  EXPECT_THAT(run({"--input", "spend.input"}).text, testing::HasSubstr("tickwork crash "));
  const fs::directory_iterator report(game + "/.tickwork/crashes");
  EXPECT_TRUE(ends_with(tickwork({"crash", report->path()}), 1, {"the purse is overdrawn"}));
}

TEST_F(Game, without_vulkan_only_drawing_fails) {
  const Words no_driver = {"VK_DRIVER_FILES=none.json", "VK_ICD_FILENAMES=none.json"};
  Words words = {"run", game, "--headless", "--ticks", "5"};
  EXPECT_TRUE(ends_with(tickwork(words, no_driver), 0));
  words.insert(words.end(), {"--screenshot", "shot é.png"});
  EXPECT_TRUE(ends_with(tickwork(words, no_driver), 1, {"vulkan.missing"}));
  EXPECT_FALSE(fs::exists("shot é.png"));
  ASSERT_TRUE(ends_with(tickwork(words), 0));
  EXPECT_TRUE(read_file("shot é.png").starts_with("\x89PNG"));
}

TEST_F(Game, check_reports_every_problem_in_one_pass) {
  EXPECT_TRUE(ends_with(tickwork({"check", game}), 0));
  edit("project.json", "key:space", "key:spcae");
  edit("scenes/count.scene.json", "habit", "habbit");
  change("broken.pool.json", "{");
  const Ran checked = tickwork({"check", game, "--json"});
  EXPECT_TRUE(ends_with(checked, 1, {"spcae", "habbit", "broken.pool.json"}));
  EXPECT_EQ(checked.json().at("diagnostics").size(), 3U) << checked.text;
}

TEST_F(Game, errors_of_the_compiler_and_the_guards_become_diagnostics) {
  change("src/more code.cpp", "\nint broken() { return nothing; }\n");
  change("broken.pool.json", "{");
  const Ran checked = tickwork({"check", game, "--json"});
  ASSERT_TRUE(ends_with(checked, 1, {"nothing", "broken.pool.json"}));
  const Json error = checked.json().at("diagnostics").at(1);
  EXPECT_EQ(error.at("file"), game + "/src/more code.cpp");
  EXPECT_EQ(error.at("line"), 2);
  change("broken.pool.json", std::nullopt);
  change("src/more code.cpp", "#include <cmath>\nfloat wave(float x) { return std::sin(x); }\n");
  EXPECT_TRUE(
      ends_with(run({"--json"}), 1, {"more code.cpp", "tw::sin", R"("code": "gameplay-libm")"}));
  change("src/a|b.cpp", "");
  EXPECT_TRUE(ends_with(run({}), 1, {"a|b.cpp: error:", "Rename"}));
}

TEST_F(Game, schema_lists_processes_and_the_designers_keys) {
  const Ran ran = tickwork({"schema", game, "--json"});
  ASSERT_TRUE(ends_with(
      ran, 0,
      {"\"Walker\"", "\"Troublemaker\"", "\"speed\"", "\"class\"", "\"allocate\"", "\"Spend\""}));
  EXPECT_EQ(tickwork({"schema", game}).json(), ran.json().at("schema"));
}

TEST_F(Game, diff_finds_where_two_replays_part) {
  write_file("a.input", "wait 39\n");
  write_file("b.input", "wait 39\ntap jump\n");
  ASSERT_TRUE(ends_with(run({"--seed", "1", "--input", "a.input", "--record", "a.twreplay"}), 0));
  ASSERT_TRUE(ends_with(run({"--seed", "1", "--input", "b.input", "--record", "b.twreplay"}), 0));
  EXPECT_TRUE(ends_with(tickwork({"diff", game, "a.twreplay", "a.twreplay"}), 0));
  const Ran ran = tickwork({"diff", game, "a.twreplay", "b.twreplay", "--json"});
  ASSERT_TRUE(ends_with(ran, 1, {"jumps"}));
  EXPECT_EQ(ran.json().at("tick"), 40);
}

TEST_F(Game, diff_compares_two_builds_even_in_a_folder_named_like_code) {
  const std::string other = "a;b $(touch x) ${y} #[1] 'c\" \\|";
  copy_game(other);
  write_file(other + "/src/game.cpp",
             replaced(read_file(other + "/src/game.cpp"), "jumps += 1", "jumps += 2"));
  write_file("jump.input", "wait 24\ntap jump\n");
  ASSERT_TRUE(ends_with(run({"--input", "jump.input", "--record", "jump.twreplay"}), 0));
  const Ran ran = tickwork({"diff", game, "jump.twreplay", "--against", other, "--json"});
  ASSERT_TRUE(ends_with(ran, 1, {"jumps", "Walker"}));
  EXPECT_EQ(ran.json().at("tick"), 25);
  EXPECT_TRUE(ends_with(
      tickwork({"diff", game, "jump.twreplay", "--against", player_path("game_headless")}), 0));
}

TEST_F(Game, golden_tests_are_stored_then_pass_and_then_catch_a_change) {
  fs::create_directory(game + "/tests");
  change("tests/walk.input", "set move_x 1\nwait 30\n");
  ASSERT_TRUE(ends_with(tickwork({"test", game, "--update"}), 0));
  EXPECT_TRUE(ends_with(tickwork({"test", game}), 0));
  edit("scenes/main.scene.json", "0.5", "0.75");
  EXPECT_TRUE(ends_with(tickwork({"test", game}), 1, {"walk"}));
}

TEST_F(Game, soak_leaves_a_replay_of_the_failure) {
  EXPECT_TRUE(ends_with(tickwork({"soak", game, "--runs", "2", "--ticks", "200"}), 0));
  EXPECT_TRUE(ends_with(tickwork({"soak", game, "--scene", "scenes/assert", "--seed", "1",
                                  "--record", "short.twreplay"}),
                        1, {"jumped too often"}));
  EXPECT_TRUE(ends_with(tickwork({"replay", game, "short.twreplay", "--headless"}), 1,
                        {"jumped too often"}));
}

TEST_F(Game, ctrl_c_ends_a_run_with_its_recording_complete) {
  // The shell becomes the tool, and its helper signals that once the recording has begun.
  const Ran stopped = run_program(
      {"sh", "-c",
       R"((until [ -s long.twreplay ] || ! kill -0 $$; do sleep 0.05; done; sleep 0.1; kill -INT $$) & exec "$@")",
       "sh", tickwork_program, "run", game, "--headless", "--ticks", "1000000000", "--record",
       "long.twreplay", "--json"});
  ASSERT_TRUE(ends_with(stopped, 130));
  const Ran replayed = tickwork({"replay", game, "long.twreplay", "--headless", "--json"});
  EXPECT_EQ(replayed.json().at("hash"), stopped.json().at("hash"));
}

TEST_F(Game, two_runs_at_once_each_get_a_recording) {
  ASSERT_TRUE(ends_with(run({}), 0));
  const std::string last = read_file(game + "/.tickwork/last.twreplay");
  const FileLock first_run(game + "/.tickwork/last.lock");
  ASSERT_TRUE(first_run.try_lock());
  EXPECT_TRUE(ends_with(run({"--ticks", "7"}), 0, {"parallel-1.twreplay"}));
  EXPECT_EQ(read_file(game + "/.tickwork/last.twreplay"), last);
  EXPECT_TRUE(ends_with(tickwork({"replay", "--headless"}), 0, {"tick 7,"}));
}

TEST_F(Game, a_package_stands_alone_and_plays_a_replay_of_the_project) {
  const Ran played = run({"--input", "random", "--record", "mine.twreplay", "--json"});
  const Words build = {"build", game, "--config", "dev", "--headless", "--out", "dist", "--json"};
  const Ran built = tickwork(build);
  ASSERT_TRUE(ends_with(built, 0, {"dist/Walker\"", "dist.symbols"}));
  EXPECT_THAT(tickwork(build).text, testing::Not(testing::HasSubstr("\"ran\": true")));
  EXPECT_TRUE(ends_with(tickwork({"jobs", game}), 0, {built.json().at("job").as_string()}));
  fs::rename("dist", "moved away");
  const Ran replayed =
      run_program({"moved away/Walker", "--replay", "mine.twreplay", "--headless", "--json"});
  ASSERT_TRUE(ends_with(replayed, 0));
  EXPECT_EQ(replayed.json().at("diagnostics"), Json::array());
  EXPECT_EQ(replayed.json().at("hash"), played.json().at("hash"));
}

TEST_F(Game, a_scene_that_is_saved_while_the_game_runs_is_reloaded_unless_it_is_broken) {
  Child running = Child::start({.command = {tickwork_program, "run", game, "--headless", "--live",
                                            "--ticks", "1000000000", "--record", "live.twreplay"},
                                .inherits_environment = true,
                                .catch_errors = true,
                                .grace_ms = 60'000})
                      .value();
  const auto says = [&](std::string_view words) {
    while (const std::optional<std::string> line = running.read_line(60'000)) {
      if (line->find(words) != std::string::npos) return true;
    }
    return false;
  };
  while (!fs::exists("live.twreplay") && !running.has_ended()) (void)running.read_line(20);
  edit("scenes/main.scene.json", "[32, 24],", "[32, 24]");
  ASSERT_TRUE(says("The game goes on"));
  edit("scenes/main.scene.json", "[32, 24]", R"([32, 24], "positoin": 1,)");
  ASSERT_TRUE(says("not reloaded"));
  edit("scenes/main.scene.json", R"([32, 24], "positoin": 1,)", "[77, 24],");
  ASSERT_TRUE(says("reload.done"));
  running.stop();
  // The recording starts at the reload, so it plays with the content as it is now.
  EXPECT_TRUE(ends_with(
      tickwork({"replay", game, "live.twreplay", "--headless", "--save", "end.json", "--json"}), 0,
      {"\"diagnostics\": []"}));
  EXPECT_THAT(read_file("end.json"), testing::HasSubstr("[77"));
}

TEST_F(Game, the_tool_offers_every_flag_that_the_player_has) {
  ASSERT_TRUE(ends_with(tickwork({"check", game}), 0));
  // The rest are the tool's commands, and the editor's.
  std::string offered =
      "--project --content --replay --check --diff --test --soak --crash-report --against-project "
      "--inspect --edit-mode --help";
  for (const char* const command : {"run", "replay", "diff", "test", "soak", "serve", "send"})
    offered += tickwork({command, "--help"}).text;
  std::istringstream help(run_program({player_path("game"), "--help"}).text);
  int flag_count = 0;
  for (std::string word; help >> word;) {
    if (!word.starts_with("--")) continue;
    ++flag_count;
    const std::string flag = word.substr(0, word.find_first_not_of("-abcdefghijklmnopqrstuvwxyz"));
    EXPECT_NE(offered.find(flag), std::string::npos) << flag;
  }
  EXPECT_GT(flag_count, 20);
}

TEST_F(Game, new_makes_a_project_that_runs_at_once) {
  ASSERT_TRUE(ends_with(tickwork({"new", "fresh gäme"}), 0, {"tickwork run 'fresh gäme'"}));
  EXPECT_THAT(read_file("fresh gäme/project.json"), testing::HasSubstr("\"name\": \"fresh gäme\""));
  EXPECT_TRUE(ends_with(run({"--input", "random", "--sync-test"}, "fresh gäme"), 0));
}

}  // namespace
}  // namespace tw::test
