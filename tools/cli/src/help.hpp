#pragma once

#include <initializer_list>
#include <string>

#include "command.hpp"

namespace tw::cli {

[[nodiscard]] std::string general_help();
[[nodiscard]] std::string command_help(const Command& command);

/// A command for the user to type, quoted for a shell. In the engine's checkout it starts with
/// ./dev.
[[nodiscard]] std::string command_to_type(std::initializer_list<std::string_view> words);

}  // namespace tw::cli
