#ifndef _WIN32

#include <array>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/json/json_writer.hpp>

#include "streams.hpp"

namespace tw::mcp {

ProtocolStreams::ProtocolStreams()
    : input_(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)),
      output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)) {
  const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
  dup2(nothing, STDIN_FILENO);
  close(nothing);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // A handler, since children would inherit SIG_IGN.
  std::signal(SIGPIPE, [](int /*signal*/) {});
}

std::optional<std::string> ProtocolStreams::read_line() {
  constexpr int interrupt_check_ms = 200;
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    pollfd watched{.fd = input_, .events = POLLIN};
    if (was_interrupted()) return std::nullopt;
    if (poll(&watched, 1, interrupt_check_ms) <= 0) continue;
    std::array<char, 65536> block{};
    const ssize_t count = read(input_, block.data(), block.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (count <= 0)
      return unread_.empty() ? std::nullopt : std::optional(std::exchange(unread_, {}));
    unread_.resize(std::min(unread_.size(), max_message_bytes + 1));
    const std::size_t searched = unread_.size();
    unread_.append(block.data(), count);
    end = unread_.find('\n', searched);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void ProtocolStreams::write(const Json& message) {
  const std::string line = to_string(message) + '\n';
  const std::lock_guard guard(writing_);
  for (std::string_view rest = line; !rest.empty();) {
    pollfd watched{.fd = output_, .events = POLLOUT};
    poll(&watched, 1, -1);
    const ssize_t count = ::write(output_, rest.data(), rest.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) return;
    rest.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

}  // namespace tw::mcp

#endif
