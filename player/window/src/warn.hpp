#pragma once

#include <cstdio>

#include <tickwork/core/diagnostic.hpp>

namespace tw::window {

/// Prints a problem that the game carries on past.
inline void warn(Diagnostic problem) {
  problem.severity = Severity::warning;
  (void)std::fputs((to_string(problem) + '\n').c_str(), stderr);
}

}  // namespace tw::window
