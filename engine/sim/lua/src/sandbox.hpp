#pragma once

#include <span>

#include "vm.hpp"

namespace tw::lua {

/// Gives a new state what scripts may use of Lua's library, and `tw`.
void open_sandbox(lua_State* state);

/// Pushes the script as a function, or raises its syntax error.
void compile(lua_State* state, const Script& script);

/// Runs each once, and lets `require` find them.
void run_scripts(lua_State* state, std::span<const Script> scripts);
int require_module(lua_State* state);

}  // namespace tw::lua
