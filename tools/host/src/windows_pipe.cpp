#include <tickwork/host/windows_pipe.hpp>

#ifdef _WIN32

#include <random>

#include <tickwork/core/text.hpp>

namespace tw::host {

bool Transfer::begin(BOOL is_done) {
  is_pending = is_done != 0 || GetLastError() == ERROR_IO_PENDING;
  return is_pending;
}

void Transfer::cancel(HANDLE file) {
  if (!std::exchange(is_pending, false)) return;
  DWORD count = 0;
  CancelIoEx(file, &overlapped);
  GetOverlappedResult(file, &overlapped, &count, TRUE);
}

std::string fresh_pipe_name() {
  std::random_device random;
  return concat({R"(\\.\pipe\tickwork-)", random(), "-", random(), "-", random(), "-", random()});
}

Pipe::~Pipe() {
  reading_.cancel(handle_.get());
  writing_.cancel(handle_.get());
}

bool Pipe::read_some(std::string& text) {
  DWORD count = 0;
  while (!has_ended_ && count == 0) {
    has_ended_ = !reading_.is_pending &&
                 !reading_.begin(ReadFile(handle_.get(), incoming_.data(), incoming_.size(),
                                          nullptr, &reading_.overlapped));
    if (has_ended_) break;
    if (GetOverlappedResult(handle_.get(), &reading_.overlapped, &count, FALSE) == 0) {
      if (GetLastError() == ERROR_IO_INCOMPLETE) return false;
      has_ended_ = true;
    }
    reading_.is_pending = false;
  }
  text.append(incoming_.data(), count);
  return count > 0;
}

void Pipe::write_some(std::string& text) {
  while (!text.empty()) {
    if (!writing_.is_pending) {
      outgoing_.assign(text, 0, incoming_.size());
      const auto size = static_cast<DWORD>(outgoing_.size());
      if (!writing_.begin(
              WriteFile(handle_.get(), outgoing_.data(), size, nullptr, &writing_.overlapped))) {
        return text.clear();
      }
    }
    DWORD count = 0;
    const bool is_sent =
        GetOverlappedResult(handle_.get(), &writing_.overlapped, &count, FALSE) != 0;
    if (!is_sent && GetLastError() == ERROR_IO_INCOMPLETE) return;
    writing_.is_pending = false;
    text.erase(0, is_sent ? count : text.size());
  }
}

}  // namespace tw::host

#endif
