#pragma once

#include <map>
#include <string>
#include <vector>

#include <tickwork/ui/scrolling.hpp>

#include "debugger_panels.hpp"

namespace tw::editor {

/// "7 more ticks", "a message". Empty for a process that has no coroutine.
[[nodiscard]] std::string describe_wait(const Json* wait);

/// One process: its state, what it waits for, and the source around each line at which it waits.
class WaitCard {
public:
  WaitCard(Editor& editor, Debugger& debugger, ui::Widget& parent);

  /// Null for none.
  void show(const Json* process);
  /// Reads the files again when they are next shown.
  void forget_sources() { sources_.clear(); }

private:
  void add_summary(const Json& process);
  void add_excerpt(const Place& place, int context_lines);
  [[nodiscard]] const std::vector<std::string>& lines_of(const std::string& file);

  Editor& editor_;
  Debugger& debugger_;
  ui::ScrollArea& area_;
  Json shown_;
  std::map<std::string, std::vector<std::string>> sources_;
};

}  // namespace tw::editor
