#pragma once

#include <string>

#include "steps.hpp"

namespace tw::build {

/// What compiling left in the snapshot's folder. Each is a path from there, or empty,
/// unless it says otherwise.
struct Programs {
  std::string player;
  std::string statics;  ///< Lets a development player name the static that broke a sync test.
  std::string schema;   ///< What the exporter printed.
  /// One that has yet to run. It loads the game's scripts, so it waits until they have been cooked,
  /// or a mistake in one would be reported twice.
  std::string exporter;
  /// The full path of the engine's own player, if this is a copy of it. Its parts lie beside it,
  /// as `.stripped` and `.debug`.
  std::string prebuilt;
};

[[nodiscard]] Step schema_step(const Job& job, const CodeSnapshot& code, const StepRunner& runner,
                               const std::string& exporter);

/// Compiles, guards and links what the request's product needs.
[[nodiscard]] Programs compile_game(Job& job, const EngineBuild& engine, const CodeSnapshot& code,
                                    StepRunner& runner);

}  // namespace tw::build
