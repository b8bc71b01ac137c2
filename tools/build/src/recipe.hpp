#pragma once

#include <map>
#include <string>
#include <vector>

#include <tickwork/sdk/engine_build.hpp>

#include "code_snapshot.hpp"

namespace tw::build {

using Words = std::vector<std::string>;

/// How an engine wants a game compiled and linked. CMake is asked once, about a game of two empty
/// files, so tickwork_game() stays the one place that says it, and no build waits for CMake again.
struct Recipe {
  std::string compiler;
  std::string compiler_id;  ///< "Clang" or "GNU".
  std::string compiler_version;
  std::string nm;
  /// By target: the compiler's flags for "game_gameplay" and "game_view", and what follows the
  /// objects in linking "game", "game_headless" and "game_schema". An engine may lack some.
  std::map<std::string, Words> flags;
};

[[nodiscard]] Recipe load_recipe(Job& job, const EngineBuild& engine, const CodeSnapshot& code);

/// Splits a piece of a command line as a shell would, expanding nothing.
[[nodiscard]] Words split_words(std::string_view text);

}  // namespace tw::build
