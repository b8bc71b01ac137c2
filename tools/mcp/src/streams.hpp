#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string>

#include <tickwork/host/console.hpp>
#include <tickwork/json/json.hpp>

namespace tw::mcp {

inline constexpr std::size_t max_message_bytes = std::size_t{32} << 20U;

/// The standard streams, as messages of one line each.
class ProtocolStreams {
public:
  /// Nothing at the end. Of a line past the limit, only a little more than the limit is kept.
  [[nodiscard]] std::optional<std::string> read_line();
  /// Any thread may call.
  void write(const Json& message);

private:
  host::PrivateStreams streams_;
  std::string unread_;
  std::mutex writing_;
};

}  // namespace tw::mcp
