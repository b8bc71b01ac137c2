#include "local_socket.hpp"

#include <tickwork/core/text.hpp>

namespace tw::authoring {

std::optional<std::string> LocalSocket::read_line(int timeout_ms) {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos && !ended_) {
    const std::size_t searched = unread_.size();
    ended_ = !receive(unread_, timeout_ms);
    if (unread_.size() == searched) break;
    end = unread_.find('\n', searched);
  }
  if (end == std::string::npos) return std::nullopt;
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void LocalSocket::write_line(std::string_view line) { send(concat({line, "\n"})); }

Diagnostic LocalListener::cannot_listen(const std::string& folder, std::string_view cause) {
  return {.code = "authoring.no_socket",
          .message = concat({"no other program can attach: ", cause}),
          .place = {.file = folder}};
}

}  // namespace tw::authoring
