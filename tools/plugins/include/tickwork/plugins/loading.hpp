#pragma once

#include <string>
#include <vector>

#include <tickwork/plugins/survey.hpp>

namespace tw {

struct LoadedPlugin {
  PluginFile file;
  void* entry = nullptr;  ///< The function that its macro began.
};

struct LoadedPlugins {
  std::vector<LoadedPlugin> plugins;
  Diagnostics problems;  ///< Why each of the others was refused.
};

/// Loads a project's plugins of one kind, for the rest of the program's life. Load the importers
/// first, as the others may depend on them.
[[nodiscard]] LoadedPlugins load_plugins(const std::string& project, PluginKind kind);

}  // namespace tw
