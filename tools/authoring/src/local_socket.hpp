#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>

// All that this module asks of the operating system.

namespace tw::authoring {

/// A connection between two programs of one user. Each system writes the two virtual functions.
class LocalSocket {
public:
  /// Null if nobody listens in `folder`.
  [[nodiscard]] static std::unique_ptr<LocalSocket> connect(const std::string& folder);
  virtual ~LocalSocket() = default;

  /// Nothing once the time is up.
  [[nodiscard]] std::optional<std::string> read_line(int timeout_ms);
  void write_line(std::string_view line);
  /// Whether the other side has gone.
  [[nodiscard]] bool ended() const { return ended_; }

private:
  /// Appends what arrives within the time. False if the other side has gone.
  virtual bool receive(std::string& text, int timeout_ms) = 0;
  virtual void send(std::string text) = 0;

  std::string unread_;
  bool ended_ = false;
};

class LocalListener {
public:
  /// It is found through `folder`, which it makes. Only the project's owner may call this.
  [[nodiscard]] static Result<std::unique_ptr<LocalListener>> listen(const std::string& folder);
  virtual ~LocalListener() = default;

  /// Null once the time is up.
  [[nodiscard]] virtual std::unique_ptr<LocalSocket> accept(int timeout_ms) = 0;

private:
  [[nodiscard]] static Diagnostic cannot_listen(const std::string& folder, std::string_view cause);
};

}  // namespace tw::authoring
