#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string>

#include <tickwork/json/json.hpp>

namespace tw::mcp {

inline constexpr std::size_t max_message_bytes = std::size_t{32} << 20U;

/// Takes the standard input and output for itself, so that no library and no child can use them.
class ProtocolStreams {
public:
  ProtocolStreams();

  /// Nothing at the end. Of a line past the limit, only a little more than the limit is kept.
  [[nodiscard]] std::optional<std::string> read_line();
  /// Any thread may call.
  void write(const Json& message);

private:
  int input_;
  int output_;
  std::string unread_;
  std::mutex writing_;
};

}  // namespace tw::mcp
