#pragma once

#include <stop_token>
#include <string>

namespace tw::build {

/// Hears of changes at any depth in a project, apart from names that start with a dot.
class FolderWatch {
public:
  explicit FolderWatch(std::string folder);
  ~FolderWatch();
  FolderWatch(const FolderWatch&) = delete;
  FolderWatch& operator=(const FolderWatch&) = delete;

  /// Waits for a change, and then for a quiet moment, since one save is often several writes. False
  /// if it was stopped. Where the system cannot watch, it tells of a change every second or so.
  [[nodiscard]] bool wait(const std::stop_token& stop);

private:
  void watch(const std::string& folder, int depth);
  [[nodiscard]] bool take_changes(int timeout_ms);

  std::string folder_;
  int events_;
  int wake_;
  bool is_complete_ = true;
  bool has_new_folders_ = false;
};

}  // namespace tw::build
