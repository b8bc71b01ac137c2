#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <tickwork/build/child_process.hpp>
#include <tickwork/build/file_lock.hpp>

namespace tw {

FileLock::FileLock(const std::string& path)
    : descriptor_(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {}

FileLock::~FileLock() {
  if (descriptor_ != -1) ::close(descriptor_);
}

bool FileLock::try_lock() const {
  return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void FileLock::wait_and_lock() const {
  while (!was_interrupted() && ::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

}  // namespace tw
