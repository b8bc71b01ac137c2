#pragma once

#include <string>

#include "command.hpp"

namespace tw::cli {

[[nodiscard]] std::string general_help();
[[nodiscard]] std::string command_help(const Command& command);

}  // namespace tw::cli
