#pragma once

#include <span>
#include <string>
#include <vector>

#include <tickwork/core/result.hpp>

#include "settings.hpp"
#include "sources.hpp"

namespace tw::slang {

/// One variant of one shader.
struct Compilation {
  std::span<const SourceFile> files;
  std::span<const NamedEntryPoint> entry_points;
  Variant variant;
};

struct Compiled {
  std::string spirv;  ///< Empty if it failed.
  std::string reflection;
  std::string log;
};

/// Uses slangc if that is on PATH, and else starts the WebAssembly build once for all. Fails only
/// if there is no compiler, or nowhere to put its files.
[[nodiscard]] Result<std::vector<Compiled>> compile_all(std::span<const Compilation> compilations);

/// Changes whenever the compiler or one of the engine's shader files does.
[[nodiscard]] std::string compiler_version();

}  // namespace tw::slang
