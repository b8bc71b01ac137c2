#pragma once

#include <tickwork/build/report.hpp>

#include "output.hpp"

namespace tw::cli {

/// Shows all of a report but its problems: each step that ran and why, and what was made.
void show_report(const BuildReport& report, bool is_verbose, Output& output);

}  // namespace tw::cli
