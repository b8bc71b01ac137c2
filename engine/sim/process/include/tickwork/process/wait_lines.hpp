#pragma once

#include <string>
#include <vector>

// Where a process's `code` is waiting, for debuggers. Ask between ticks, with the world readable.

namespace tw {

class ProcessBase;

struct SourceLine {
  std::string file;  ///< As the compiler or the script's loader was given it.
  int line = 0;
};

/// Outermost coroutine first, and then each arm of a `first` or `all`. A release build keeps no
/// lines of C++.
[[nodiscard]] std::vector<SourceLine> wait_lines(const ProcessBase& process);

/// For a scripting language. False if the process is not one of its own.
using ScriptWaitLines = bool (*)(const ProcessBase& process, std::vector<SourceLine>& lines);
void set_script_wait_lines(ScriptWaitLines find) noexcept;

}  // namespace tw
