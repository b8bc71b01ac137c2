#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tickwork/importer/importer.hpp>

#include "settings.hpp"

namespace tw::slang {

/// Put before the name of a file that was not found, so that the compiler finds none either.
inline constexpr std::string_view missing_folder = "not-found/";

/// The compiler sees a shader's files side by side in one folder, under plain names. So it reads
/// nothing that the cache's key lacks, and no path of this machine reaches its output.
struct SourceFile {
  std::string path;  ///< In the project; or, for one of the engine's, the full path.
  std::string staged_name;
  std::string text;  ///< UTF-8, and naming other files by their `staged_name`.
  bool is_engines = false;
  bool is_module = false;  ///< It needs the defines put before it.
};

/// The shader, and then all that it may include or import. Empty if the shader cannot be read.
[[nodiscard]] std::vector<SourceFile> gather_sources(Import& import, const Settings& settings);

/// Holds tickwork/, whose files any shader may include.
[[nodiscard]] const std::string& engine_include_folder();

}  // namespace tw::slang
