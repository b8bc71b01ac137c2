#pragma once

#include <string_view>

#include <tickwork/importer/importer.hpp>

namespace tw {

/// The argument with which the cooker starts tickwork-cook.
inline constexpr std::string_view import_worker_flag = "--import-worker";

/// The whole of an importer's child process: it serves the cooker on the standard streams until
/// they close, and returns the exit status.
[[nodiscard]] int run_import_worker(Importers importers);

}  // namespace tw
