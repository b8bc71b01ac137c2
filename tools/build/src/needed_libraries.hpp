#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/diagnostic.hpp>

namespace tw::build {

/// From what `objdump -p` says of a player: each library or version that it needs, and that neither
/// the oldest supported system nor the package's `own_files` give it.
[[nodiscard]] Diagnostics check_needed_libraries(std::string_view headers, std::string_view target,
                                                 const std::vector<std::string>& own_files);

}  // namespace tw::build
