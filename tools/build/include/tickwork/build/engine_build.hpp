#pragma once

#include <string>

namespace tw {

/// The build of the engine that games link, and the tools that made it. All are full paths.
struct EngineBuild {
  std::string folder;
  std::string source_folder;
  std::string cmake;
  std::string ninja;
  std::string compiler;
  std::string python;
};

/// The one whose bin/ holds this program.
[[nodiscard]] EngineBuild this_engine_build();

}  // namespace tw
