#pragma once

#include <string_view>

#include <tickwork/core/diagnostic.hpp>

namespace tw {

/// The errors and warnings in what Clang, GCC, a linker or a guard printed. One that arose inside
/// a header is placed at the line that led to it, in a file whose path starts with
/// `project_prefix`. With an empty prefix, any relative path is the project's.
[[nodiscard]] Diagnostics read_compiler_output(std::string_view log,
                                               std::string_view project_prefix);

}  // namespace tw
