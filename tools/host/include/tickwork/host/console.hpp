#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tw::host {

/// The first call of every tool. Gives its arguments, and makes the standard streams carry bytes
/// unchanged.
[[nodiscard]] std::vector<std::string> start_tool(int argc, char** argv);

/// Nothing unless standard error is a terminal.
[[nodiscard]] std::optional<std::size_t> terminal_columns();

/// Takes the standard input and output for itself, so that no library and no child can use them.
/// What others print goes to standard error from then on.
class PrivateStreams {
public:
  PrivateStreams();

  /// Appends what arrives within the time. False at the end of the input.
  [[nodiscard]] bool read(std::string& text, int timeout_ms) const;
  /// Drops it if the reader has gone.
  void write(std::string_view text) const;

private:
  std::intptr_t input_;
  std::intptr_t output_;
};

}  // namespace tw::host
