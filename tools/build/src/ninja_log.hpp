#pragma once

#include <string>
#include <string_view>

namespace tw {

/// Separates Ninja's own lines from what the compiler and the guards say.
class NinjaLog {
public:
  /// For the environment, so that a status line cannot be mistaken for a tool's.
  static constexpr std::string_view status_variable = "NINJA_STATUS=tickwork-status [%f/%t] ";

  /// Paths that start with `built_prefix` are rewritten to start with `shown_prefix`.
  NinjaLog(std::string built_prefix, std::string shown_prefix);

  /// Returns a short status if the line tells of real progress, and otherwise empty text.
  std::string add(std::string_view line);

  [[nodiscard]] const std::string& text() const { return text_; }

private:
  std::string built_prefix_;
  std::string shown_prefix_;
  std::string text_;
  bool command_follows_ = false;
};

}  // namespace tw
