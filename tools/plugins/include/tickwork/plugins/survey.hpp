#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/files/file_system.hpp>

namespace tw {

inline constexpr std::string_view plugins_folder_name = "plugins";

enum class PluginKind : std::uint8_t { editor, importers };

struct PluginFile {
  std::string path;  ///< From the project's folder.
  std::string name;
  PluginKind kind = PluginKind::editor;
  std::vector<std::string> depends;
  std::uint64_t hash = 0;  ///< Of the whole file.
};

struct RefusedPlugin {
  PluginKind kind = PluginKind::editor;
  Diagnostic reason;
};

struct PluginSurvey {
  std::vector<PluginFile> accepted;  ///< Each after those that it depends on.
  std::vector<RefusedPlugin> refused;
};

/// What a plugin must have been built against.
[[nodiscard]] std::string_view sdk_fingerprint();

/// Judges each library in a project's plugins folder by its label. It only reads files, so none of
/// their code runs.
[[nodiscard]] PluginSurvey survey_plugins(FileSystem& files, std::string_view project);

}  // namespace tw
