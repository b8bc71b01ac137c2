#include "streams.hpp"

#include <algorithm>
#include <utility>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/json/json_writer.hpp>

namespace tw::mcp {

std::optional<std::string> ProtocolStreams::read_line() {
  constexpr int interrupt_check_ms = 200;
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    if (was_interrupted()) return std::nullopt;
    unread_.resize(std::min(unread_.size(), max_message_bytes + 1));
    const std::size_t searched = unread_.size();
    if (!streams_.read(unread_, interrupt_check_ms)) {
      return unread_.empty() ? std::nullopt : std::optional(std::exchange(unread_, {}));
    }
    end = unread_.find('\n', searched);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void ProtocolStreams::write(const Json& message) {
  const std::string line = to_string(message) + '\n';
  const std::lock_guard guard(writing_);
  streams_.write(line);
}

}  // namespace tw::mcp
