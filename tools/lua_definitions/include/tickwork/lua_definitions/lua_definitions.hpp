#pragma once

#include <string>

#include <tickwork/json/json.hpp>

namespace tw {

/// A file for the Lua language server, which declares a game's types and all that its scripts can
/// call. `functions` is as `lua::describe_functions` gives it.
[[nodiscard]] std::string lua_definitions(const Json& schema, const Json& functions);

}  // namespace tw
