// Between C++ faults, Lua errors and diagnostics.
#pragma once

#include <string_view>

#include <tickwork/core/diagnostic.hpp>

struct lua_State;

namespace tw::lua {

/// For `Context::raise_exception`.
void raise_as_lua_error(lua_State* state);

/// Of the error on top of the stack.
[[nodiscard]] Diagnostic describe_error(lua_State* state);
/// Adds the calls that the thread was in, and their place if the problem has none.
void add_stack(lua_State* state, Diagnostic& problem);
/// The innermost line of a script.
[[nodiscard]] Place running_place(lua_State* state);

/// Reports to the current world. `consequence` is a sentence.
void report_failure(const Diagnostic& problem, std::string_view consequence);

}  // namespace tw::lua
