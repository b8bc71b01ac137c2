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

class PosixSocket final : public LocalSocket {
public:
  explicit PosixSocket(int handle) : handle_(handle) {}
  ~PosixSocket() override { close(handle_); }

private:
  bool receive(std::string& text, int timeout_ms) override {
    if (!becomes_readable(handle_, timeout_ms)) return true;
    std::array<char, 65536> block{};
    const ssize_t count = read(handle_, block.data(), block.size());
    text.append(block.data(), std::max<ssize_t>(count, 0));
    return count > 0 || (count < 0 && errno == EINTR);
  }

  void send(std::string text) override {
    for (std::string_view rest = text; !rest.empty();) {
      const ssize_t count = ::send(handle_, rest.data(), rest.size(), MSG_NOSIGNAL);
      if (count < 0 && errno != EINTR) return;
      rest.remove_prefix(std::max<ssize_t>(count, 0));
    }
  }

  int handle_;
};

class PosixListener final : public LocalListener {
public:
  explicit PosixListener(int handle) : handle_(handle) {}
  ~PosixListener() override { close(handle_); }

  std::unique_ptr<LocalSocket> accept(int timeout_ms) override {
    if (!becomes_readable(handle_, timeout_ms)) return nullptr;
    const int handle = accept4(handle_, nullptr, nullptr, SOCK_CLOEXEC);
    auto connection = std::make_unique<PosixSocket>(handle);
    return is_same_user(handle) ? std::move(connection) : nullptr;
  }

private:
  int handle_;
};

}  // namespace

Result<std::unique_ptr<LocalListener>> LocalListener::listen(const std::string& folder) {
  const int handle = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  auto listener = std::make_unique<PosixListener>(handle);
  mkdir(folder.c_str(), S_IRWXU);
  const bool listens = with_address(folder, [&](int opened, const sockaddr* address) {
    unlinkat(opened, "socket", 0);
    return fchmod(opened, S_IRWXU) == 0 && bind(handle, address, sizeof(sockaddr_un)) == 0 &&
           ::listen(handle, SOMAXCONN) == 0;
  });
  if (listens) return listener;
  return failure(cannot_listen(folder, std::strerror(errno)));
}

std::unique_ptr<LocalSocket> LocalSocket::connect(const std::string& folder) {
  const int handle = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  auto connection = std::make_unique<PosixSocket>(handle);
  const bool connects = with_address(folder, [&](int /*opened*/, const sockaddr* address) {
    return ::connect(handle, address, sizeof(sockaddr_un)) == 0;
  });
  return connects && is_same_user(handle) ? std::move(connection) : nullptr;
}

}  // namespace tw::authoring

#endif
