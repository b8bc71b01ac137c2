// A state's `code`: a Lua thread, driven by a C++ coroutine that awaits what the thread asks for.
// So the engine's own waits count its time, hash it and save it.
#pragma once

#include <tickwork/process/process_base.hpp>

#include "vm.hpp"

namespace tw::lua {

[[nodiscard]] detail::Frame* start_code(ProcessBase& process, int function);

/// Whether a function that `state` called may wait.
[[nodiscard]] bool can_wait(lua_State* state);
/// How many threads the process of such a function has.
[[nodiscard]] int running_code_count(lua_State* state);
/// For such a function to return. Faults if it may not.
[[nodiscard]] int wait_for(lua_State* state, Request request, lua_KFunction finish = nullptr);

}  // namespace tw::lua
