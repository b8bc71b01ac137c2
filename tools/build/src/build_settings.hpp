#pragma once

#include <string>
#include <vector>

#include "code_snapshot.hpp"

namespace tw::build {

struct Hook {
  std::string step;  ///< "icon", "sign" or "installer".
  std::vector<std::string> command;
};

/// What a project's build.json says about one request's package.
struct BuildSettings {
  std::string executable;   ///< Without ".exe". Empty if it is left to the game's name.
  std::vector<Hook> hooks;  ///< In the order in which they run.

  [[nodiscard]] bool has_installer() const {
    return !hooks.empty() && hooks.back().step == "installer";
  }
};

/// Adds all of the file's problems to the job's.
[[nodiscard]] BuildSettings read_build_settings(Job& job, const CodeSnapshot& code);

/// A name that every system can store and run, as near to `name` as can be.
[[nodiscard]] std::string file_name_for(std::string_view name);

}  // namespace tw::build
