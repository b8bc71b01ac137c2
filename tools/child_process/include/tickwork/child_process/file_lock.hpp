#pragma once

#include <cstdint>
#include <stop_token>
#include <string>

namespace tw {

/// Keeps two programs, or two threads, from doing one job at once. The system lets go when its
/// holder dies. Where the file cannot be made or the disk has no locks, everyone gets the lock.
class FileLock {
public:
  explicit FileLock(const std::string& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// False if another holds it.
  [[nodiscard]] bool try_lock() const;
  /// Gives up, and returns false, when cancelled and on Ctrl+C.
  bool wait_and_lock(const std::stop_token& cancel = {}) const;

private:
  std::intptr_t file_;
};

}  // namespace tw
