#pragma once

#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/json/json.hpp>

namespace tw::test {

using Words = std::vector<std::string>;

inline constexpr const char* tickwork_program = TICKWORK_BINARY_DIR "/bin/tickwork";

struct Ran {
  int status = 0;
  std::string text;

  /// All of standard output, which must be one object.
  [[nodiscard]] Json json() const {
    const Result<Json> parsed = parse_json(text, "standard output");
    EXPECT_TRUE(parsed) << text;
    return parsed.value_or(Json::object());
  }
};

/// Standard error is caught too, except with --json.
inline Ran run_program(const Words& command, const Words& environment = {}) {
  Ran ran;
  const ChildExit exit =
      run_child({.command = command,
                 .environment = environment,
                 .inherits_environment = true,
                 .on_line = [&](std::string_view line) { ran.text.append(line) += '\n'; },
                 .catch_errors = std::ranges::count(command, "--json") == 0})
          .value();
  ran.status = exit.signal != 0 ? -exit.signal : exit.status;
  return ran;
}

/// Runs the real program.
inline Ran tickwork(Words words, const Words& environment = {}) {
  words.insert(words.begin(), tickwork_program);
  return run_program(words, environment);
}

inline testing::AssertionResult ends_with(const Ran& ran, int status, const Words& parts = {}) {
  if (ran.status != status) {
    return testing::AssertionFailure() << "the status was " << ran.status << ":\n" << ran.text;
  }
  for (const std::string& part : parts) {
    if (ran.text.find(part) != std::string::npos) continue;
    return testing::AssertionFailure() << "'" << part << "' is not in:\n" << ran.text;
  }
  return testing::AssertionSuccess();
}

inline std::string read_file(const std::string& path) {
  return real_file_system().read(path, std::size_t{1} << 26U).value();
}

inline void write_file(const std::string& path, std::string_view text) {
  ASSERT_TRUE(real_file_system().write_atomically(path, text));
}

/// A new folder that is the current one for as long as this lasts, and is then removed.
class ScratchFolder {
public:
  ScratchFolder() {
    std::filesystem::create_directory(path_);
    std::filesystem::current_path(path_);
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::current_path(previous_, ignored);
    std::filesystem::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

private:
  std::filesystem::path previous_ = std::filesystem::current_path();
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / concat({"tickwork-cli-", std::random_device{}()});
};

}  // namespace tw::test
