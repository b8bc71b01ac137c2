#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/sdk/engine_build.hpp>

namespace tw {

enum class GameProgram : std::uint8_t { player, headless_player, schema_exporter };

struct BuildOptions {
  std::string project;  ///< Its folder. Messages name its files from here, as it was typed.
  GameProgram program = GameProgram::player;
  /// Hears how far the work is: "[2/5] src/boss.cpp". Never called when there is none. May be null.
  std::function<void(std::string_view status)> on_progress;
};

struct BuildOutcome {
  std::string executable;  ///< Empty if the build failed, and then a diagnostic says why.
  Diagnostics diagnostics;
  std::string log;  ///< What the compiler and the guards said, with their excerpts and notes.
};

/// Compiles what is stale, in the project's .tickwork folder. Waits for any other build of it.
[[nodiscard]] BuildOutcome build_game(const EngineBuild& engine, const BuildOptions& options);

/// Makes the project's .tickwork folder, which tells git to ignore it, and returns its path.
[[nodiscard]] Result<std::string> make_work_folder(std::string_view project);

}  // namespace tw
