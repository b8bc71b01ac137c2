#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tickwork/build/service.hpp>

#include "arguments.hpp"
#include "output.hpp"

// The steps that commands share. The tool knows a game only as a child process.

namespace tw::cli {

enum class GameProgram : std::uint8_t { player, headless_player };

/// The folder meant by what was typed, which may be its project.json, or end in a slash.
[[nodiscard]] std::string project_folder(std::string_view typed);
/// The first operand, or else the current folder.
[[nodiscard]] std::string project_folder(const Arguments& arguments);
[[nodiscard]] bool is_project(std::string_view folder);

/// Refuses a file that is missing before the time is spent on a build.
[[nodiscard]] Result<> require_file(const std::string& path);

/// The headless player if it will do, since that needs nothing of the view built.
[[nodiscard]] GameProgram player_for(const Arguments& arguments);

/// For a development player, with the switches that the user gave.
[[nodiscard]] BuildRequest player_request(const std::string& project, GameProgram program,
                                          const Arguments& arguments);
/// Sends a request to the build service, shows its progress, and reports its problems.
[[nodiscard]] BuildReport build(const BuildRequest& request, Output& output);
void report_problems(const BuildReport& report, Output& output);

/// Builds a player and cooks its content. Returns its path, or nothing after reporting why.
[[nodiscard]] std::optional<std::string> prepare(const std::string& project, GameProgram program,
                                                 Output& output);
/// The same without the content.
[[nodiscard]] std::optional<std::string> build(const std::string& project, GameProgram program,
                                               Output& output);

struct Launch {
  std::string executable;
  std::string project;
  /// What the command adds to the flags that the user gave.
  std::vector<std::string> flags;
  std::string crash_remedy = "Run it again with --debugger gdb to see where.";
};

/// Runs one of the game's programs to its end, and returns the command's exit status.
[[nodiscard]] int launch(const Launch& game, const Arguments& arguments, Output& output);

/// The same, and unless the flags say otherwise, cooks what is saved meanwhile for it to reload.
[[nodiscard]] int launch_live(Launch game, const BuildRequest& request, const Arguments& arguments,
                              Output& output);

/// All of the above, for a command that is one job of one program.
[[nodiscard]] int prepare_and_launch(const std::string& project, GameProgram program,
                                     std::vector<std::string> flags, const Arguments& arguments,
                                     Output& output);

}  // namespace tw::cli
