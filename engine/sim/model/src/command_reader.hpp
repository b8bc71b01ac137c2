#pragma once

#include <tickwork/core/result.hpp>
#include <tickwork/input/tick_input.hpp>

#include "core.hpp"

namespace tw::modelling {

/// Checks and decodes what a stranger sent. It uses the heap only to say why not, for a name that
/// the program has not met before, and for a field with a `tw_read` of its own.
[[nodiscard]] Result<Order> read_player_command(const CommandInput& input);

/// From `{"Name": {fields}}`.
[[nodiscard]] Result<Order> read_json_command(const Json& command, bool players_only);

}  // namespace tw::modelling
