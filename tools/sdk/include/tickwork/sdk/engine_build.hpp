#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/host/host.hpp>

namespace tw {

/// A prebuilt engine that games link, and the programs that go with it. Each program is a full
/// path, or a bare name if this machine lacks it.
struct EngineBuild {
  std::string name;    ///< Tells it from its neighbours: "debug", "windows-release".
  std::string target;  ///< "linux" or "windows".
  std::string config;  ///< "dev" or "release".
  std::string version;
  /// Holds TickworkConfig.cmake, licenses/, and game/, the CMake project that builds any game. An
  /// installed one may be read-only.
  std::string folder;
  /// The engine's scripts, shader modules and templates, laid out as in a checkout.
  std::string source_folder;
  bool installed = false;  ///< Part of an SDK, and not a build folder of a checkout.
  std::string executable_suffix;
  std::string cmake;
  std::string ninja;
  std::string compiler;
  std::string linker_flags;  ///< For the compiler, apart by spaces: "-fuse-ld=lld".
  std::string python;
  /// These two read the target's programs.
  std::string objcopy;
  std::string objdump;
  std::string emulator;  ///< Runs the target's programs here. Empty if they run as they are.
  /// Slang's WebAssembly build. Empty if the engine was built with slangc.
  std::string slang_folder;
};

/// A checkout's build folder or an SDK: the one whose bin/ holds this program.
[[nodiscard]] std::string this_installation();

/// A build folder and its neighbours, or all that an SDK holds. The installation's own is first.
[[nodiscard]] std::vector<EngineBuild> list_engine_builds(
    const std::string& installation = this_installation());

/// A failure says how to get that engine.
[[nodiscard]] Result<EngineBuild> find_engine_build(
    std::string_view target = host::target, std::string_view config = "dev",
    const std::string& installation = this_installation());

/// The one that came with this program. If that is gone, only `folder` is set.
[[nodiscard]] EngineBuild this_engine_build();

}  // namespace tw
