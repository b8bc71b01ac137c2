#pragma once

#include <tickwork/ui/scrolling.hpp>

#include "debugger_panels.hpp"

namespace tw::editor {

/// The present tick's messages and transitions, beside what it changed.
class TickLists final : DebuggerPanel {
public:
  TickLists(Editor& editor, Debugger& debugger, ui::Widget& row);

private:
  struct Listing {
    ui::Label* count = nullptr;
    ui::Label* note = nullptr;
    ui::VirtualList* list = nullptr;
    ui::Label* placeholder = nullptr;
  };

  [[nodiscard]] Listing add_listing(std::string_view id, std::string_view title, float share);
  void add_events();
  void add_changes();
  /// Null for a row that has just gone.
  [[nodiscard]] const Json& row_at(std::string_view list, std::size_t index);
  void show_study();
  void show_status();

  Listing events_;
  Listing changes_;
};

}  // namespace tw::editor
