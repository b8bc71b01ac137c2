#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

enum class Severity : std::uint8_t { note, warning, error };

/// Where something is in a file. Lines and columns count from 1, and 0 means unknown.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;

  bool operator==(const Place&) const = default;
};

/// A problem, told to the person who can fix it.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string code;     ///< Stable, for scripts and searching: "scene.unknown_field".
  std::string message;  ///< The cause.
  std::string remedy;   ///< What to do about it.
  Place place;
  std::string asset;
  std::string step;

  bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

[[nodiscard]] std::string_view to_string(Severity severity);

/// "file:line:column: error: message [code]", and the remedy on a line of its own.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

[[nodiscard]] bool has_errors(std::span<const Diagnostic> diagnostics);

}  // namespace tw
