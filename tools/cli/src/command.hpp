#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tw::cli {

class Arguments;
class Output;

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_wrong_call = 2;
inline constexpr int exit_cancelled = 130;

struct Flag {
  std::string_view name;
  /// Empty if it takes none, and in brackets if it is optional: "[=save]". A value shown as "N",
  /// "TICK" or "SEED" must be a whole number.
  std::string_view value;
  std::string_view help;
  /// The command acts on it, and does not hand it to the player.
  bool is_own = false;
  /// All that its value may be. Empty for any.
  std::span<const std::string_view> choices;
};

struct Command {
  std::string_view name;
  std::string_view operands;  ///< For the help: "[PROJECT] [FILE]".
  std::size_t min_operands = 0;
  std::size_t max_operands = 1;
  std::string_view summary;
  std::string_view details;
  std::span<const Flag> flags;
  std::string_view examples;
  /// Returns the exit status.
  int (*run)(const Arguments& arguments, Output& output) = nullptr;
};

extern const Command build_command;
extern const Command check_command;
extern const Command crash_command;
extern const Command diff_command;
extern const Command doctor_command;
extern const Command edit_command;
extern const Command jobs_command;
extern const Command mcp_command;
extern const Command merge_command;
extern const Command new_command;
extern const Command preview_command;
extern const Command replay_command;
extern const Command run_command;
extern const Command schema_command;
extern const Command send_command;
extern const Command serve_command;
extern const Command soak_command;
extern const Command test_command;
extern const Command why_command;
extern const Command worker_command;

/// In the order of the help.
[[nodiscard]] std::span<const Command* const> all_commands();

}  // namespace tw::cli
