#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/child_process/file_lock.hpp>

namespace tw {
namespace {

/// Every process started from here on holds one end, so the other tells when all have gone.
class Lifeline {
public:
  Lifeline() { EXPECT_EQ(::pipe(ends_), 0); }
  ~Lifeline() { ::close(ends_[0]); }

  bool all_have_gone() {
    ::close(ends_[1]);
    pollfd end{ends_[0], POLLIN, 0};
    return ::poll(&end, 1, 60'000) == 1;
  }

private:
  int ends_[2] = {};
};

const std::string stubborn_family = "trap '' TERM; sleep 600 & echo started; sleep 600";

TEST(ChildProcess, arguments_reach_the_program_as_text) {
  std::vector<std::string> lines;
  const auto exit =
      run_child({.command = {"printf", "%s\\n%s", "a b; $HOME", "`é`"},
                 .on_line = [&](std::string_view line) { lines.emplace_back(line); }});
  EXPECT_TRUE(exit.value().succeeded());
  EXPECT_EQ(lines, (std::vector<std::string>{"a b; $HOME", "`é`"}));
}

TEST(ChildProcess, a_status_a_signal_and_a_missing_program_are_told_apart) {
  EXPECT_EQ(run_child({.command = {"sh", "-c", "exit $CODE"}, .environment = {"CODE=127"}})->status,
            127);
  EXPECT_EQ(run_child({.command = {"sh", "-c", "kill -KILL $$"}})->signal, SIGKILL);
  EXPECT_EQ(run_child({.command = {"/no/such/program"}}).error().code, "tool.cannot_start");
  EXPECT_EQ(run_child({.command = {"true"}, .working_folder = "/no/such"}).error().code,
            "tool.cannot_start");
}

TEST(ChildProcess, it_has_its_own_folder_and_few_variables) {
  ::setenv("TICKWORK_TEST_VARIABLE", "seen", 1);
  ChildOptions options{.command = {"sh", "-c", "pwd; echo \"[$TICKWORK_TEST_VARIABLE]\" >&2"},
                       .working_folder = "/usr"};
  const ChildExit exit = run_child(options).value();
  EXPECT_EQ(exit.output, "/usr\n");
  EXPECT_EQ(exit.errors, "[]\n");
  options.inherits_environment = true;
  options.catch_errors = true;
  EXPECT_EQ(run_child(options)->output, "/usr\n[seen]\n");
}

TEST(ChildProcess, more_than_a_pipe_holds_goes_both_ways_or_may_go_unread) {
  const std::string bytes(1'000'000, '\xff');
  EXPECT_TRUE(run_child({.command = {"cat"}, .input = bytes})->output == bytes);
  EXPECT_TRUE(run_child({.command = {"true"}, .input = bytes})->succeeded());
}

TEST(ChildProcess, a_conversation_goes_a_line_at_a_time) {
  Child child = Child::start({.command = {"cat"}}).value();
  EXPECT_EQ(child.read_line(0), std::nullopt);
  child.send("one\ntw");
  EXPECT_EQ(child.read_line(), "one");
  child.send("o\nrest");
  EXPECT_EQ(child.read_line(), "two");
  EXPECT_EQ(child.finish().output, "rest");
}

TEST(ChildProcess, cancelling_ends_a_whole_family_that_ignores_the_signal) {
  Lifeline lifeline;
  std::stop_source source;
  const auto exit = run_child({.command = {"sh", "-c", stubborn_family},
                               .on_line = [&](std::string_view) { source.request_stop(); },
                               .cancel = source.get_token(),
                               .grace_ms = 30});
  EXPECT_TRUE(exit->was_cancelled);
  EXPECT_EQ(exit->signal, SIGKILL);
  EXPECT_TRUE(lifeline.all_have_gone());
}

TEST(ChildProcess, what_a_child_leaves_running_ends_with_it) {
  Lifeline lifeline;
  EXPECT_TRUE(run_child({.command = {"sh", "-c", "sleep 600 &"}})->succeeded());
  EXPECT_TRUE(lifeline.all_have_gone());
}

TEST(ChildProcess, no_child_or_grandchild_outlives_a_parent_that_is_killed) {
  Lifeline lifeline;
  const pid_t parent = ::fork();
  if (parent == 0) {
    (void)run_child({.command = {"sh", "-c", stubborn_family},
                     .on_line = [](std::string_view) { ::raise(SIGKILL); }});
    ::_exit(0);
  }
  int status = 0;
  ::waitpid(parent, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status));
  EXPECT_TRUE(lifeline.all_have_gone());
}

TEST(FileLock, has_one_holder_at_a_time_and_waiting_can_be_cancelled) {
  const std::string path = testing::TempDir() + "tickwork-lock-" + std::to_string(::getpid());
  const FileLock second(path);
  {
    const FileLock first(path);
    EXPECT_TRUE(first.try_lock());
    std::stop_source source;
    source.request_stop();
    EXPECT_FALSE(second.wait_and_lock(source.get_token()));
  }
  EXPECT_TRUE(second.wait_and_lock());
  ::unlink(path.c_str());
}

}  // namespace
}  // namespace tw
