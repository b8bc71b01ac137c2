#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>

// All that this module asks of the operating system.

namespace tw::authoring {

/// A connection between two programs of one user, or a listener for them.
class LocalSocket {
public:
  /// It is in `folder`, which is made private. Only the project's owner may call this.
  [[nodiscard]] static Result<LocalSocket> listen(const std::string& folder);
  [[nodiscard]] static std::optional<LocalSocket> connect(const std::string& folder);

  LocalSocket(LocalSocket&& other) noexcept;
  LocalSocket& operator=(LocalSocket&&) = delete;
  ~LocalSocket();

  /// These two give nothing once the time is up.
  [[nodiscard]] std::optional<LocalSocket> accept(int timeout_ms) const;
  [[nodiscard]] std::optional<std::string> read_line(int timeout_ms);
  void write_line(std::string_view line);
  /// Whether the other side has gone.
  [[nodiscard]] bool ended() const { return ended_; }

private:
  explicit LocalSocket(std::intptr_t handle) : handle_(handle) {}

  std::intptr_t handle_;
  std::string unread_;
  bool ended_ = false;
};

}  // namespace tw::authoring
