#pragma once

#include <tickwork/importer/importer.hpp>

namespace tw {

/// Every importer that the engine has, and then those of the plugins loaded so far.
[[nodiscard]] Importers all_importers();

struct ImporterPlugins {
  Diagnostics problems;    ///< Why any were refused. Places are from the project's folder.
  std::uint64_t hash = 0;  ///< Of the libraries that were loaded. 0 if there are none.
};

/// Adds the importers of a project's plugins to `all_importers`. Only the first call for a project
/// does anything, and the rest give its result. Any thread may call.
const ImporterPlugins& load_importer_plugins(std::string_view project);

}  // namespace tw
