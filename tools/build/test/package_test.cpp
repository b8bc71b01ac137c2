#include <tickwork/build/live_cook.hpp>
#include <tickwork/build/worker.hpp>
#include <tickwork/json/json.hpp>

#include "build_settings.hpp"
#include "needed_libraries.hpp"
#include "stand_in.hpp"
#include "steps.hpp"
#include "wire.hpp"

namespace tw::build::test {
namespace {

TEST_F(Building, a_package_holds_the_player_its_content_and_the_licences_with_symbols_apart) {
  const BuildReport report = build();
  ASSERT_TRUE(succeeded(report));
  EXPECT_EQ(report.executable, root + "/dist/game/Tiny-Game");
  EXPECT_TRUE(host::is_executable(report.executable));
  EXPECT_THAT(files_in(root + "/dist"),
              testing::IsSupersetOf({"game/content/manifest.json", "game/licenses/sdl.txt",
                                     "game.symbols/Tiny-Game.debug", "game.zip"}));
  EXPECT_THAT(get(report.zip), testing::HasSubstr("Tiny-Game/content/content.index"));
}

TEST_F(Building, what_the_service_did_not_make_is_never_overwritten) {
  for (const char* const file : {"game/thesis.txt", "game", "game.zip", "game.symbols/notes"}) {
    put(join_path(root + "/dist", file), "mine");
    const BuildReport report = build();
    EXPECT_TRUE(failed_with(report, "package.not_ours"));
    EXPECT_THAT(ran(report), testing::IsEmpty());
    EXPECT_EQ(files_of(root + "/dist"), (Files{{file, "mine"}}));
    fs::remove_all(root + "/dist");
  }
  fs::create_directories(request.out);
  ASSERT_TRUE(succeeded(build()));
  put(request.out + "/saves/1.twsave", "mine");
  edit("src/b.cpp", "b2\n");
  const BuildReport again = build();
  ASSERT_TRUE(succeeded(again));
  EXPECT_EQ(get(request.out + "/saves/1.twsave"), "mine");
  EXPECT_EQ(get(again.zip).find("twsave"), std::string::npos);
}

TEST_F(Building, a_package_that_is_in_use_is_reported_and_kept) {
  const std::string executable = build().executable;
  const Files good = published();
  edit("src/b.cpp", "b2\n");
  std::ifstream user(executable);
  EXPECT_TRUE(failed_with(build(), "package.busy"));
  EXPECT_EQ(published(), good);
  user.close();
  EXPECT_TRUE(succeeded(build()));
}

TEST_F(Building, a_player_that_needs_more_than_the_oldest_system_has_is_refused) {
  put(sdk + "/headers", "  NEEDED   libfancy.so.1\n    0x069691b8 0x00 05 GLIBC_2.38\n");
  const BuildReport report = build();
  EXPECT_TRUE(failed_with(report, "package.needs_library"));
  EXPECT_TRUE(failed_with(report, "package.needs_newer_system"));
  EXPECT_THAT(files_in(root + "/dist"), testing::IsEmpty());
  EXPECT_THAT(
      check_needed_libraries("  0x0 0x00 02 GLIBC_2.4\n  0x0 0x00 03 GLIBCXX_3.4.9", "linux", {}),
      testing::IsEmpty());
  const std::string_view imports = "\tDLL Name: KERNEL32.dll\n\tDLL Name: libwinpthread-1.dll\n";
  EXPECT_EQ(check_needed_libraries(imports, "windows", {}).size(), 1U);
  EXPECT_EQ(check_needed_libraries(imports, "windows", {"libwinpthread-1.dll"}).size(), 0U);
}

TEST_F(Building, hooks_run_in_order_on_the_staged_package_and_one_that_fails_publishes_nothing) {
  edit("mark.sh", "echo \"# $1\" >> \"$2\"\n");
  edit("build.json",
       "\xef\xbb\xbf"
       R"({"executable": "tiny", "hooks": [
    {"step": "installer", "command": ["cp", "{executable}", "{output}/{name}-setup"]},
    {"step": "sign", "command": ["sh", "mark.sh", "signed $HOME", "{executable}"]},
    {"step": "icon", "command": ["sh", "mark.sh", "icon {target}", "{executable}"]},
    {"step": "icon", "target": "windows", "command": ["false"]}]})");
  const BuildReport report = build();
  ASSERT_TRUE(succeeded(report));
  EXPECT_TRUE(get(request.out + "/tiny").ends_with("# icon linux\n# signed $HOME\n"));
  EXPECT_EQ(get(report.installer + "/tiny-setup"), get(report.executable));
  EXPECT_THAT(ran(build()), testing::IsEmpty());
  const Files good = published();
  edit("mark.sh", "echo no certificate; exit 3\n");
  EXPECT_TRUE(failed_with(build(), "package.hook_failed"));
  EXPECT_EQ(published(), good);
  request.hooks = false;
  EXPECT_TRUE(succeeded(build()));
  edit("build.json", R"({"executable": "../x", "hooks": [{"step": "sing", "command": "a b"}]})");
  EXPECT_EQ(build().diagnostics.size(), 3U);
}

TEST_F(Building, a_worker_makes_the_same_package_from_what_it_is_sent) {
  edit("large.txt", std::string(1'100'000, 'x'));
  edit("build.json",
       R"({"hooks": [{"step": "icon", "command": ["cp", "large.txt", "{folder}"]}]})");
  request.zip = false;
  ASSERT_TRUE(succeeded(build()));
  const Files local = published();
  fs::remove_all(root + "/dist");
  fs::remove_all(project + "/.tickwork");
  fs::copy_file(TICKWORK_BINARY_DIR "/bin/tickwork", sdk + "/bin/tickwork");
  request.worker = {"sh",     "-c",       "echo Welcome; exec \"$@\"", "sh", sdk + "/bin/tickwork",
                    "worker", "--folder", root + "/far away"};
  const BuildReport report = build();
  ASSERT_TRUE(succeeded(report));
  EXPECT_TRUE(published() == local);
  EXPECT_TRUE(host::is_executable(report.executable));
  EXPECT_FALSE(fs::exists(project + "/.tickwork/build-dev"));

  edit("src/b.cpp", "ERROR\n");
  const BuildReport broken = build();
  EXPECT_EQ(broken.diagnostics.at(0).place.file, project + "/src/b.cpp");
  EXPECT_EQ(reason_of(broken, "src/a.cpp"), "up to date");
  request.worker = {"sh", "-c", "echo refused >&2; exit 255"};
  EXPECT_TRUE(failed_with(build(), "worker.failed"));
  EXPECT_TRUE(published() == local);
}

TEST_F(Building, a_worker_answers_a_bad_call_with_an_error_and_goes_on) {
  Names calls = {
      "junk",
      R"({"call": "sync"})",
      R"({"call": "open", "protocol": 1, "project": "p"})",
      R"({"call": "put", "path": "../x", "offset": 0, "executable": false, "data": ""})",
      concat({R"({"call": "get", "offset": 0, "path": ")", project, R"(/art/dot.png"})"}),
      R"({"call": "sync", "files": {}})"};
  std::size_t next = 0;
  std::vector<bool> answers;
  serve_as_worker(
      {.folder = root + "/worker",
       .read_line =
           [&] { return next < calls.size() ? std::optional(calls[next++]) : std::nullopt; },
       .write_line =
           [&](std::string_view line) {
             answers.push_back(parse_json(line, "")->at("ok").as_bool());
           }});
  EXPECT_EQ(answers, (std::vector{false, false, true, false, false, true}));
}

TEST_F(Building, a_saved_file_is_cooked_again_and_a_broken_one_leaves_the_content_as_it_was) {
  request = {.project = project};
  const std::string content = build().content;
  std::mutex mutex;
  std::condition_variable reported;
  BuildReport last;
  BuildService service(options);
  const LiveCook live(service, request, [&](const BuildReport& report) {
    const std::scoped_lock lock(mutex);
    last = report;
    reported.notify_all();
  });
  const auto wait_until = [&](const std::function<bool()>& holds) {
    std::unique_lock lock(mutex);
    return reported.wait_for(lock, std::chrono::minutes(1), holds);
  };
  ASSERT_TRUE(wait_until([&] { return last.ok(); }));
  const Files before = files_of(content);
  edit("new/level.scene.json", "{");
  ASSERT_TRUE(wait_until([&] { return last.state == JobState::failed; }));
  EXPECT_EQ(files_of(content), before);
  edit("new/level.scene.json", "{}");
  ASSERT_TRUE(wait_until([&] { return last.ok(); }));
  EXPECT_NE(files_of(content), before);
}

TEST(BuildText, a_request_comes_back_from_json_with_any_bytes) {
  BuildRequest request{.request_id = "a", .product = Product::schema, .validation = false};
  for (const std::string bytes : {"", "\xff", "\x01\xfe", "abc", "abcd"}) {
    request.unsaved_files[concat({"é", bytes.size()})] = bytes;
  }
  const BuildRequest read = read_build_request(parse_json(to_json(request), "").value()).value();
  EXPECT_EQ(read.unsaved_files, request.unsaved_files);
  EXPECT_EQ(to_json(read), to_json(request));
  EXPECT_EQ(to_base64("tick!"), "dGljayE=");
}

TEST(BuildText, paths_with_spaces_survive_cmake_and_the_compiler) {
  EXPECT_EQ(split_words(R"(-O2  "/my sdk/a.a" -DX=\"y\" '\')"),
            (Names{"-O2", "/my sdk/a.a", "-DX=\"y\"", "\\"}));
  EXPECT_EQ(read_depfile("a\\ b.o: src/a\\ b.cpp \\\n src/$$\\#.hpp\n"),
            (Names{"src/a b.cpp", "src/$#.hpp"}));
}

TEST(BuildText, a_games_name_becomes_one_that_every_system_can_store) {
  EXPECT_EQ(file_name_for("../Bob's  Game: 世界?"), "Bobs-Game-世界");
  EXPECT_EQ(file_name_for("NUL"), "NUL-game");
  EXPECT_EQ(file_name_for("--"), "game");
}

}  // namespace
}  // namespace tw::build::test
