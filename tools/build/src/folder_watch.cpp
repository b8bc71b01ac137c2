#include "folder_watch.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>

namespace tw::build {
namespace {

constexpr int quiet_ms = 60;
constexpr int blind_interval_ms = 1000;
/// A file that is written without rest must not put the cook off for ever.
constexpr int max_quiet_waits = 20;
constexpr int max_watched_depth = 32;

}  // namespace

FolderWatch::FolderWatch(std::string folder)
    : folder_(std::move(folder)),
      events_(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK)),
      wake_(::eventfd(0, EFD_CLOEXEC)) {
  watch(folder_, 0);
}

FolderWatch::~FolderWatch() {
  ::close(events_);
  ::close(wake_);
}

void FolderWatch::watch(const std::string& folder, int depth) {
  constexpr std::uint32_t wanted = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE;
  if (::inotify_add_watch(events_, folder.c_str(), wanted) < 0 && errno != ENOENT) {
    is_complete_ = false;
  }
  if (depth == max_watched_depth) return;
  for (const FileInfo& entry : real_file_system().list(folder).value_or(std::vector<FileInfo>())) {
    if (entry.kind != FileKind::folder || entry.name.starts_with('.')) continue;
    watch(join_path(folder, entry.name), depth + 1);
  }
}

bool FolderWatch::take_changes(int timeout_ms) {
  std::array<pollfd, 2> sources = {pollfd{events_, POLLIN, 0}, pollfd{wake_, POLLIN, 0}};
  ::poll(sources.data(), sources.size(), timeout_ms);
  std::array<char, 16384> buffer{};
  const ssize_t size = ::read(events_, buffer.data(), buffer.size());
  bool has_changed = false;
  for (ssize_t at = 0; at < size;) {
    inotify_event event;
    std::memcpy(&event, buffer.data() + at, sizeof event);
    const std::string_view name = event.len > 0 ? &buffer.at(at + sizeof event) : "";
    // The cook writes the lock itself, and a second cook would report each mistake again.
    has_changed = has_changed || (!name.starts_with('.') && name != "assets.lock");
    has_new_folders_ = has_new_folders_ || (event.mask & (IN_ISDIR | IN_Q_OVERFLOW)) != 0;
    at += static_cast<ssize_t>(sizeof event + event.len);
  }
  return has_changed;
}

bool FolderWatch::wait(const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] { ::eventfd_write(wake_, 1); });
  while (!stop.stop_requested() && !take_changes(blind_interval_ms) && is_complete_) {
  }
  for (int waits = 0; waits < max_quiet_waits && take_changes(quiet_ms); ++waits) {
  }
  if (std::exchange(has_new_folders_, false)) watch(folder_, 0);
  return !stop.stop_requested();
}

}  // namespace tw::build
