#include <chrono>
#include <thread>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/child_process/file_lock.hpp>

#include "system.hpp"

namespace tw {

FileLock::FileLock(const std::string& path) : file_(os::open_lock(path)) {}

FileLock::~FileLock() { os::close_lock(file_); }

bool FileLock::try_lock() const { return os::try_lock(file_); }

bool FileLock::wait_and_lock(const std::stop_token& cancel) const {
  while (!try_lock()) {
    if (cancel.stop_requested() || was_interrupted()) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

}  // namespace tw
