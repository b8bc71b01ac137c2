#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/core/diagnostic.hpp>
#include <tickwork/files/file_system.hpp>

namespace tw {

inline constexpr std::string_view project_file_name = "project.json";

/// An asset's name, or a pattern for several.
struct NamePattern {
  std::string text;
  Place place;
};

struct DeclaredSet {
  std::string name;
  std::vector<NamePattern> members;
};

/// What project.json says about which files are cooked, and how.
struct ContentRules {
  std::vector<std::string> ignored;  ///< Paths.
  bool lists_scenes = false;         ///< If not, every scene is a start-up scene.
  std::vector<NamePattern> scenes;
  std::vector<NamePattern> preload;
  std::vector<NamePattern> variants;
  std::vector<DeclaredSet> sets;
  std::vector<NamePattern> include;
  std::vector<NamePattern> exclude;
  bool names_in_code = true;
  std::vector<JsonMember> import_settings;  ///< By pattern. The later ones win.
};

/// What project.json says, and everything that is wrong with it.
struct LoadedProject {
  Content content;  ///< Settings, actions and keys.
  ContentRules rules;
  Diagnostics diagnostics;
  bool is_parsed = false;  ///< If not, nothing says which files are assets.

  /// There may still be warnings.
  [[nodiscard]] bool ok() const { return !has_errors(diagnostics); }
};

/// Places are `folder` joined with the file's name.
[[nodiscard]] LoadedProject load_project_settings(FileSystem& files, std::string_view folder);

/// `file` labels places.
[[nodiscard]] LoadedProject read_project_settings(std::string_view text, std::string_view file);

/// Fails, and says why, unless the folder has a project.json.
[[nodiscard]] Result<> require_project(FileSystem& files, std::string_view folder);

}  // namespace tw
