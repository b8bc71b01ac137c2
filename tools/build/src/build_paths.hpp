#pragma once

#include <string>

#include <tickwork/core/result.hpp>
#include <tickwork/sdk/engine_build.hpp>

namespace tw {

/// A full path to the project that CMake, Ninja and the shell all take as plain text. Where its own
/// has characters that they would act on, this is a link to it in the engine's build folder.
[[nodiscard]] Result<std::string> plain_path_to(const std::string& project,
                                                const EngineBuild& engine);

/// Refuses a source file with such a character in its name.
[[nodiscard]] Result<> check_source_names(const std::string& project);

}  // namespace tw
