// The engine's calls into a script's processes.
#pragma once

#include <array>
#include <string_view>

#include "program.hpp"

namespace tw::lua {

inline constexpr std::array<std::string_view, 6> process_hook_names{
    "init", "init_from_entity", "on_disable", "fixed_update", "late_update", "on_pass"};
inline constexpr std::array<std::string_view, 6> state_hook_names{"enter", "trans",    "post",
                                                                  "exit",  "finalize", "code"};
inline constexpr std::array<std::string_view, 1> action_hook_names{"run"};

/// Gives the type and its states their hooks, once all of those have been read.
void complete_process(ScriptProcess& process);
void run_script_action(ProcessBase& process, void* value);

/// Faults if the process is of other scripts than the world's Lua state.
[[nodiscard]] Running running_for(Vm& vm, ProcessBase& process);
/// Reports the error, and kills the process.
void stop_process(ProcessBase& process, const Diagnostic& problem);

/// Pushes its fields, its sender and its type's name, and gives 3.
int push_message(lua_State* state, const Message& message);

}  // namespace tw::lua
