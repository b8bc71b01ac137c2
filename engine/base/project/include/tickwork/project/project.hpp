#pragma once

#include <string>
#include <string_view>

#include <tickwork/content/content.hpp>
#include <tickwork/core/diagnostic.hpp>
#include <tickwork/files/file_system.hpp>

namespace tw {

/// What could be loaded from a project's folder, and everything that was wrong with it.
struct LoadedProject {
  Content content;
  Diagnostics diagnostics;

  /// Run the game only if this holds. There may still be warnings.
  [[nodiscard]] bool ok() const { return !has_errors(diagnostics); }
};

/// Reads project.json and every asset, going on past each problem. Places are `folder` joined with
/// the file's path. Scenes and prefabs are only parsed: what they say is checked by the game.
[[nodiscard]] LoadedProject load_project(FileSystem& files, std::string_view folder);

/// Reads project.json alone: settings, actions and keys.
[[nodiscard]] LoadedProject load_project_settings(FileSystem& files, std::string_view folder);

}  // namespace tw
