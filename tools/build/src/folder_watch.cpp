#include "folder_watch.hpp"

namespace tw::build {

bool FolderWatch::is_of_interest(std::string_view name) {
  // The cook writes the lock itself, and a second cook would report each mistake again.
  return !name.starts_with('.') && name != "assets.lock";
}

bool FolderWatch::wait(const std::stop_token& stop) {
  constexpr int quiet_ms = 60;
  constexpr int blind_interval_ms = 1000;
  // A file that is written without rest must not put the cook off for ever.
  constexpr int max_quiet_waits = 20;
  const std::stop_callback on_stop(stop, [this] { wake(); });
  while (!stop.stop_requested() && !take_changes(blind_interval_ms) && is_complete_) {
  }
  for (int waits = 0; waits < max_quiet_waits && take_changes(quiet_ms); ++waits) {
  }
  return !stop.stop_requested();
}

}  // namespace tw::build
