#pragma once

#include <string>

#include <tickwork/json/json.hpp>

namespace tw::definitions {

/// The table `tw` and the engine's classes, with their functions and methods.
[[nodiscard]] std::string declare_functions(const Json& functions);

/// The game's records, processes, states, behaviours and keys.
[[nodiscard]] std::string declare_types(const Json& schema);

}  // namespace tw::definitions
