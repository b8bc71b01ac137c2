#ifndef _WIN32

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cwctype>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tickwork/host/console.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/host/host.hpp>

#include "system.hpp"

namespace tw::host {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

std::uint64_t thread_id() { return static_cast<std::uint64_t>(::gettid()); }

char32_t lower_case(char32_t letter) {
  static const locale_t unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return unicode != nullptr ? ::towlower_l(letter, unicode) : letter;
}

std::string this_program() {
  std::array<char, PATH_MAX> path{};
  const ssize_t size = ::readlink("/proc/self/exe", path.data(), path.size());
  return {path.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::optional<std::string> follow_links(const std::string& path) {
  std::array<char, PATH_MAX> real{};
  if (::realpath(path.c_str(), real.data()) == nullptr) return std::nullopt;
  return real.data();
}

bool is_link(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

bool make_private_folder(const std::string& path) { return ::mkdir(path.c_str(), S_IRWXU) == 0; }

void touch(const std::string& path) { ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

std::error_code exchange_in_one_step(const std::string& first, const std::string& second) {
  if (::renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0) {
    return {};
  }
  return errno == EINVAL || errno == ENOSYS ? make_error_code(std::errc::not_supported)
                                            : last_error();
}

std::error_code sync(const std::string& path) {
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return {};
  const std::error_code error =
      ::fsync(file) == 0 || errno == EINVAL ? std::error_code() : last_error();
  ::close(file);
  return error;
}

bool is_executable(const std::string& path) { return ::access(path.c_str(), X_OK) == 0; }

bool is_busy(const std::string& path) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return errno == ETXTBSY;
  // A lease is refused while anyone has the file open or mapped, as Wine does. Whoever opens it
  // meanwhile makes the kernel signal us, so it is told to use a signal that is ignored.
  ::fcntl(file, F_SETSIG, SIGURG);
  const bool is_open = ::fcntl(file, F_SETLEASE, F_WRLCK) != 0 && errno == EAGAIN;
  ::close(file);
  return is_open;
}

std::vector<std::string> start_tool(int argc, char** argv) { return {argv + 1, argv + argc}; }

std::optional<std::size_t> terminal_columns() {
  if (::isatty(STDERR_FILENO) == 0) return std::nullopt;
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

PrivateStreams::PrivateStreams()
    : input_(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)),
      output_(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)) {
  const int nothing = ::open("/dev/null", O_RDONLY | O_CLOEXEC);
  ::dup2(nothing, STDIN_FILENO);
  ::close(nothing);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  // A handler, since children would inherit SIG_IGN.
  std::signal(SIGPIPE, [](int /*signal*/) {});
}

bool PrivateStreams::read(std::string& text, int timeout_ms) const {
  pollfd watched{.fd = static_cast<int>(input_), .events = POLLIN};
  if (::poll(&watched, 1, timeout_ms) <= 0) return true;
  std::array<char, 65536> block{};
  const ssize_t count = ::read(watched.fd, block.data(), block.size());
  text.append(block.data(), std::max<ssize_t>(count, 0));
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

void PrivateStreams::write(std::string_view text) const {
  while (!text.empty()) {
    pollfd watched{.fd = static_cast<int>(output_), .events = POLLOUT};
    ::poll(&watched, 1, -1);
    const ssize_t count = ::write(watched.fd, text.data(), text.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) return;
    text.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

}  // namespace tw::host

#endif
