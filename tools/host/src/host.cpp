#include <cstdlib>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/host/host.hpp>

namespace tw::host {
namespace {

constexpr bool is_windows = target == "windows";

/// The XDG specification says to ignore a variable that holds a relative path.
std::string own_folder_in(const char* variable_name, std::string_view usual_folder) {
  const std::string chosen = variable(variable_name);
  const std::string folder = is_absolute(chosen) ? chosen : join_path(home_folder(), usual_folder);
  return normal_path(join_path(folder, "tickwork"));
}

}  // namespace

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string neighbour_program(std::string_view name) {
  return join_path(parent_path(this_program()), concat({name, program_suffix}));
}

std::string home_folder() { return normal_path(variable(is_windows ? "USERPROFILE" : "HOME")); }

std::string settings_folder() {
  return is_windows ? own_folder_in("APPDATA", "AppData/Roaming")
                    : own_folder_in("XDG_CONFIG_HOME", ".config");
}

std::string cache_folder() {
  return is_windows ? own_folder_in("LOCALAPPDATA", "AppData/Local")
                    : own_folder_in("XDG_CACHE_HOME", ".cache");
}

}  // namespace tw::host
