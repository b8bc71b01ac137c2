#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/timeline/statics.hpp>

// What the player needs of the operating system, beyond files.

namespace tw {

/// In UTF-8, without the program's name. Also readies the standard streams for UTF-8.
[[nodiscard]] std::vector<std::string> program_arguments(int argc, char** argv);

/// Empty if the system does not say.
[[nodiscard]] std::string program_path();

/// From now on Ctrl+C only makes `interrupted` true. Another, two seconds later, ends the program.
void catch_interrupts();
[[nodiscard]] bool interrupted();

[[nodiscard]] bool errors_go_to_terminal();
[[nodiscard]] bool has_display();
[[nodiscard]] int process_number();

/// Makes a file, and holds it until this program ends. False if another program holds it.
[[nodiscard]] bool hold_lock(const std::string& path);

/// Those that the build listed beside this program. None in a release, or away from Linux.
[[nodiscard]] std::vector<GameplayStatic> gameplay_statics();

/// Runs a program to its end, with no shell, and gives its standard output.
[[nodiscard]] Result<std::string> output_of(std::span<const std::string> command);

struct IsolatedOutcome {
  std::string output;
  std::string crash;  ///< Such as "Segmentation fault". Empty if the work returned.
};

/// Does `work` in a copy of this program, so that a crash in it, or a static that it changes, is
/// not this program's. `quiet` drops what it prints. Windows has no such copies: there it is a
/// call.
[[nodiscard]] Result<IsolatedOutcome> run_isolated(const std::function<std::string()>& work,
                                                   bool quiet);

}  // namespace tw
