#pragma once

#include <string>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/math/vec.hpp>

namespace tw::editor {

/// The flags of `tickwork edit`.
struct ProgramOptions {
  std::string project;  ///< Empty for the start page.
  std::string scene;
  std::vector<std::string> selection;
  std::vector<std::string> commands;
  std::string screenshot;
  std::string outline;
  IVec2 size{1600, 940};
  bool plugins = true;
};

enum class Ending : std::uint8_t { quit, closed_project };

[[nodiscard]] Result<Ending> run_in_window(const ProgramOptions& options);
[[nodiscard]] Result<> take_screenshot(const ProgramOptions& options);

}  // namespace tw::editor
