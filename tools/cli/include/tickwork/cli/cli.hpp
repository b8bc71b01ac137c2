#pragma once

#include <span>
#include <string>

namespace tw::cli {

/// The whole of `tickwork`, given the words after its name. Returns the exit status.
[[nodiscard]] int run(std::span<const std::string> words);

}  // namespace tw::cli
