#include "standard_streams.hpp"

#include <array>
#include <cstdio>

#ifdef _WIN32
#include <windows.h>
#else
#include <cerrno>

#include <poll.h>
#include <unistd.h>
#endif

namespace tw {
namespace {

using InputBuffer = std::array<char, 65536>;

void write_and_flush(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace

#ifdef _WIN32

bool read_standard_input(std::string& text, int timeout_ms) {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  const ULONGLONG deadline = GetTickCount64() + static_cast<ULONGLONG>(timeout_ms);
  // A pipe cannot be waited for. Anything else fails to be peeked at, and is simply read.
  for (DWORD waiting = 0;
       PeekNamedPipe(input, nullptr, 0, nullptr, &waiting, nullptr) != 0 && waiting == 0;) {
    if (GetTickCount64() >= deadline) return true;
    Sleep(1);
  }
  InputBuffer buffer;
  DWORD count = 0;
  if (ReadFile(input, buffer.data(), buffer.size(), &count, nullptr) == 0) return false;
  text.append(buffer.data(), count);
  return count > 0;
}

void write_standard_output(std::string_view text) {
  _lock_file(stderr);
  write_and_flush(text);
  _unlock_file(stderr);
}

#else

bool read_standard_input(std::string& text, int timeout_ms) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (::poll(&input, 1, timeout_ms) <= 0) return true;
  InputBuffer buffer;
  const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

void write_standard_output(std::string_view text) {
  ::flockfile(stderr);
  write_and_flush(text);
  ::funlockfile(stderr);
}

#endif

}  // namespace tw
