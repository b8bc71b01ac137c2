#include <atomic>
#include <csignal>

#include <sys/wait.h>

#include <tickwork/json/json.hpp>

#include "stand_in.hpp"

namespace tw::build::test {
namespace {

/// There is a good build, and then an edit to both code and content.
class Faults : public Building {
protected:
  void SetUp() override {
    ASSERT_TRUE(succeeded(build()));
    good = published();
    edit("src/a.cpp", "PAUSE\n#include \"shared.hpp\"\na2\n");
    change_image();
  }

  void expect_last_good_and_then_a_right_build() {
    EXPECT_EQ(published(), good);
    disarm_pause();
    request.request_id.clear();
    ASSERT_TRUE(succeeded(build()));
    const Files next = published();
    EXPECT_THAT(next.at("schema"), testing::HasSubstr("a2"));
    EXPECT_EQ(files_of(root + "/dist").size(), next.size() - 1) << "something was left staged";
    request.clean = true;
    ASSERT_TRUE(succeeded(build()));
    EXPECT_EQ(published(), next);
  }

  pid_t build_in_another_process() {
    const pid_t child = ::fork();
    if (child == 0) ::_exit(build().ok() ? 0 : 1);
    return child;
  }

  Files good;
};

TEST_F(Faults, a_cancelled_job_publishes_nothing_and_leaves_no_child) {
  arm_pause();
  Lifeline lifeline;
  BuildService service(options);
  const std::string job = service.submit(request).value();
  wait_for_pause();
  EXPECT_EQ(service.status(project, job)->state, JobState::building);
  EXPECT_TRUE(service.cancel(project, job));
  EXPECT_EQ(service.wait(project, job)->state, JobState::cancelled);
  EXPECT_TRUE(lifeline.all_have_gone());
  EXPECT_EQ(BuildService(options).status(project, job)->state, JobState::cancelled);
  expect_last_good_and_then_a_right_build();
}

TEST_F(Faults, a_killed_job_is_found_interrupted_and_is_not_run_again) {
  arm_pause();
  request.request_id = "first try";
  Lifeline lifeline;
  const pid_t builder = build_in_another_process();
  wait_for_pause();
  BuildService restarted(options);
  const std::string job = restarted.submit(request).value();
  EXPECT_EQ(restarted.status(project, job)->state, JobState::building);
  ::kill(builder, SIGKILL);
  ::waitpid(builder, nullptr, 0);
  EXPECT_TRUE(lifeline.all_have_gone());
  EXPECT_EQ(restarted.wait(project, job)->state, JobState::interrupted);
  EXPECT_TRUE(failed_with(restarted.build(request), "job.interrupted"));
  expect_last_good_and_then_a_right_build();
}

TEST_F(Faults, a_job_killed_just_after_publishing_is_found_to_have_succeeded) {
  request.request_id = "lost reply";
  bool is_published = false;
  options.allow_file_operation = [&](std::string_view verb, std::string_view path) {
    if (is_published) ::raise(SIGKILL);
    is_published = verb == "replace" && path == request.out;
    return true;
  };
  int status = 0;
  ::waitpid(build_in_another_process(), &status, 0);
  ASSERT_TRUE(WIFSIGNALED(status));
  options.allow_file_operation = nullptr;
  edit("src/a.cpp", "a3\n");
  const BuildReport found = build();
  ASSERT_TRUE(succeeded(found));
  EXPECT_THAT(get(found.executable), testing::HasSubstr("a2"));
  request.zip = false;
  EXPECT_TRUE(failed_with(build(), "job.request_id_reused"));
}

TEST_F(Faults, a_crashing_importer_is_named) {
  const std::string cooker = sdk + "/bin/tickwork-cook";
  fs::rename(cooker, cooker + ".real");
  put(cooker, "#!/bin/sh\nkill -SEGV $$\n");
  fs::permissions(cooker, fs::perms::owner_all);
  const BuildReport report = build();
  ASSERT_EQ(report.state, JobState::failed);
  EXPECT_EQ(report.diagnostics.at(0).place.file, project + "/art/dot.png");
  fs::rename(cooker + ".real", cooker);
  expect_last_good_and_then_a_right_build();
}

TEST_F(Faults, a_compilers_colours_and_broken_bytes_become_a_plain_diagnostic) {
  edit("src/b.cpp", "ERROR\n");
  const BuildReport report = build();
  ASSERT_TRUE(failed_with(report, "build.compile"));
  EXPECT_EQ(report.diagnostics.at(0).place, (Place{project + "/src/b.cpp", 1, 2}));
  EXPECT_EQ(report.diagnostics.at(0).message, "bad \xef\xbf\xbd byte");
  const BuildReport read = read_build_report(parse_json(to_json(report), "").value()).value();
  EXPECT_EQ(read.diagnostics, report.diagnostics);
  edit("src/b.cpp", "b1\n");
  expect_last_good_and_then_a_right_build();
}

TEST_F(Faults, an_edit_in_the_middle_waits_for_the_next_build_which_takes_its_turn) {
  arm_pause();
  BuildService service(options);
  const std::string first = service.submit(request).value();
  wait_for_pause();
  edit("src/shared.hpp", "shared2\n");
  request.out += "2";
  BuildService other(options);
  const std::string second = other.submit(request).value();
  while (other.wait(project, second, 2)->progress.empty()) {
  }
  EXPECT_THAT(other.status(project, second)->progress, testing::HasSubstr("Waiting"));
  resume();
  EXPECT_THAT(get(service.wait(project, first)->executable), testing::HasSubstr("a2shared1"));
  EXPECT_THAT(get(other.wait(project, second)->executable), testing::HasSubstr("a2shared2"));
}

TEST_F(Faults, edits_while_the_inputs_are_read_make_it_read_them_again) {
  bool is_edited = false;
  options.allow_file_operation = [&](std::string_view verb, std::string_view path) {
    if (verb == "read" && path.ends_with("/src/b.cpp") && !std::exchange(is_edited, true)) {
      edit("src/a.cpp", "newer\n");
      edit("src/b.cpp", "newer\n");
    }
    return true;
  };
  EXPECT_THAT(get(build().executable), testing::HasSubstr("newernewer"));
}

TEST_F(Faults, whichever_file_operation_fails_the_package_is_all_old_or_all_new) {
  // Each round makes the same kind of edit, and fails one operation that no round has failed.
  std::set<std::string> failed;
  std::mutex mutex;
  int refused_count = 0;
  for (int round = 0;; ++round) {
    const std::string version = concat({"v", round, "x"});
    edit("src/a.cpp", version + "\n");
    edit("main.scene.json", concat({R"({"entities": [{"position": [)", round, ", 0]}]}"}));
    std::string operation;
    options.allow_file_operation = [&](std::string_view verb, std::string_view path) {
      std::string name = concat({verb, " ", path.substr(root.size())});
      // Jobs and cache entries have new names each time.
      std::erase_if(name, [](unsigned char letter) { return std::isxdigit(letter) != 0; });
      const std::scoped_lock lock(mutex);
      if (!operation.empty() || !failed.insert(name).second) return true;
      operation = concat({verb, " ", path});
      return false;
    };
    const BuildReport report = build();
    SCOPED_TRACE(operation);
    if (report.ok()) {
      good = published();
      ASSERT_THAT(good.at("schema"), testing::HasSubstr(version));
      ASSERT_THAT(good.at("game/Tiny-Game"), testing::HasSubstr(version));
      if (operation.empty()) break;
    } else {
      ++refused_count;
      ASSERT_FALSE(operation.empty()) << to_json(report);
      ASSERT_TRUE(failed_with(report, "file.failed"));
      ASSERT_EQ(published(), good);
    }
  }
  EXPECT_GT(refused_count, 50);
  options.allow_file_operation = nullptr;
  request.clean = true;
  ASSERT_TRUE(succeeded(build()));
  EXPECT_EQ(published(), good);
}

}  // namespace
}  // namespace tw::build::test
