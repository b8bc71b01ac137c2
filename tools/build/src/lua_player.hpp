#pragma once

#include "compile.hpp"

namespace tw::build {

/// What `compile_game` gives, for a game in Lua alone: the programs that came with the engine. It
/// needs no compiler, CMake or Python.
[[nodiscard]] Programs take_lua_player(Job& job, const EngineBuild& engine,
                                       const CodeSnapshot& code, const StepRunner& runner);

}  // namespace tw::build
