#ifndef _WIN32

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

#include "folder_watch.hpp"

namespace tw::build {
namespace {

class InotifyWatch final : public FolderWatch {
public:
  explicit InotifyWatch(std::string folder) : folder_(std::move(folder)) { watch(folder_, 0); }
  ~InotifyWatch() override {
    ::close(events_);
    ::close(wake_);
  }

private:
  void watch(const std::string& folder, int depth) {
    constexpr int max_depth = 32;
    constexpr std::uint32_t wanted = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE;
    if (::inotify_add_watch(events_, folder.c_str(), wanted) < 0 && errno != ENOENT) {
      is_complete_ = false;
    }
    if (depth == max_depth) return;
    for (const FileInfo& entry :
         real_file_system().list(folder).value_or(std::vector<FileInfo>())) {
      if (entry.kind != FileKind::folder || entry.name.starts_with('.')) continue;
      watch(join_path(folder, entry.name), depth + 1);
    }
  }

  bool take_changes(int timeout_ms) override {
    std::array<pollfd, 2> sources = {pollfd{events_, POLLIN, 0}, pollfd{wake_, POLLIN, 0}};
    ::poll(sources.data(), sources.size(), timeout_ms);
    std::array<char, 16384> buffer{};
    const ssize_t size = ::read(events_, buffer.data(), buffer.size());
    bool has_changed = false;
    bool has_new_folders = false;
    for (ssize_t at = 0; at < size;) {
      inotify_event event;
      std::memcpy(&event, buffer.data() + at, sizeof event);
      has_changed =
          has_changed || is_of_interest(event.len > 0 ? &buffer.at(at + sizeof event) : "");
      has_new_folders = has_new_folders || (event.mask & (IN_ISDIR | IN_Q_OVERFLOW)) != 0;
      at += static_cast<ssize_t>(sizeof event + event.len);
    }
    if (has_new_folders) watch(folder_, 0);
    return has_changed;
  }

  void wake() override { ::eventfd_write(wake_, 1); }

  std::string folder_;
  int events_ = ::inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
  int wake_ = ::eventfd(0, EFD_CLOEXEC);
};

}  // namespace

std::unique_ptr<FolderWatch> FolderWatch::of(const std::string& folder) {
  return std::make_unique<InotifyWatch>(folder);
}

}  // namespace tw::build

#endif
