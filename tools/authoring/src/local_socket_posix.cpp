#ifndef _WIN32

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <tickwork/core/text.hpp>

#include "local_socket.hpp"

namespace tw::authoring {
namespace {

bool is_same_user(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

bool becomes_readable(int socket, int timeout_ms) {
  pollfd watched{.fd = socket, .events = POLLIN};
  return poll(&watched, 1, timeout_ms) > 0;
}

/// An address holds only 107 bytes, so it goes through the open folder, whatever that one's path.
template <class Use>
bool with_address(const std::string& folder, Use use) {
  const int opened = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW);
  if (opened < 0) return false;
  sockaddr_un address{.sun_family = AF_UNIX};
  concat({"/proc/self/fd/", opened, "/socket"}).copy(address.sun_path, sizeof address.sun_path - 1);
  const bool used = use(opened, reinterpret_cast<const sockaddr*>(&address));
  const int error = errno;
  close(opened);
  errno = error;
  return used;
}

}  // namespace

LocalSocket::LocalSocket(LocalSocket&& other) noexcept
    : handle_(std::exchange(other.handle_, -1)), unread_(std::move(other.unread_)) {}

LocalSocket::~LocalSocket() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

Result<LocalSocket> LocalSocket::listen(const std::string& folder) {
  const int handle = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  LocalSocket listener(handle);
  mkdir(folder.c_str(), S_IRWXU);
  const bool listens = with_address(folder, [&](int opened, const sockaddr* address) {
    unlinkat(opened, "socket", 0);
    return fchmod(opened, S_IRWXU) == 0 && bind(handle, address, sizeof(sockaddr_un)) == 0 &&
           ::listen(handle, SOMAXCONN) == 0;
  });
  if (listens) return listener;
  return failure({.code = "authoring.no_socket",
                  .message = concat({"no other program can attach: ", std::strerror(errno)}),
                  .place = {.file = folder}});
}

std::optional<LocalSocket> LocalSocket::connect(const std::string& folder) {
  const int handle = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  LocalSocket connection(handle);
  const bool connects = with_address(folder, [&](int /*opened*/, const sockaddr* address) {
    return ::connect(handle, address, sizeof(sockaddr_un)) == 0;
  });
  return connects && is_same_user(handle) ? std::optional(std::move(connection)) : std::nullopt;
}

std::optional<LocalSocket> LocalSocket::accept(int timeout_ms) const {
  if (!becomes_readable(static_cast<int>(handle_), timeout_ms)) return std::nullopt;
  const int handle = accept4(static_cast<int>(handle_), nullptr, nullptr, SOCK_CLOEXEC);
  LocalSocket connection(handle);
  return handle >= 0 && is_same_user(handle) ? std::optional(std::move(connection)) : std::nullopt;
}

std::optional<std::string> LocalSocket::read_line(int timeout_ms) {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos && !ended_ &&
         becomes_readable(static_cast<int>(handle_), timeout_ms)) {
    std::array<char, 65536> block{};
    const ssize_t count = read(static_cast<int>(handle_), block.data(), block.size());
    ended_ = count == 0 || (count < 0 && errno != EINTR);
    const std::size_t searched = unread_.size();
    unread_.append(block.data(), std::max<ssize_t>(count, 0));
    end = unread_.find('\n', searched);
  }
  if (end == std::string::npos) return std::nullopt;
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void LocalSocket::write_line(std::string_view line) {
  const std::string whole = concat({line, "\n"});
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t count = send(static_cast<int>(handle_), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return;
    rest.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

}  // namespace tw::authoring

#endif
