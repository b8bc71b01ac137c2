#pragma once

#include <string>

namespace tw {

/// Keeps two programs from doing one job at once. The system lets go when its holder dies. Where
/// the file cannot be made or the disk has no locks, everyone gets the lock.
class FileLock {
public:
  explicit FileLock(const std::string& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// False if another holds it.
  [[nodiscard]] bool try_lock() const;
  /// Returns early on Ctrl+C.
  void wait_and_lock() const;

private:
  int descriptor_;
};

}  // namespace tw
