#pragma once

#include <span>

#include "editing_bench.hpp"

namespace tw::editor::viewport {

/// Something that the viewport's toolbar, its menu and the command palette can all do.
struct ViewportAction {
  std::string_view id;  ///< After "viewport.".
  std::string_view title;
  std::string_view shortcut;
  std::string_view icon;
  void (*run)(EditingBench& bench) = nullptr;
  bool (*is_on)(const EditingBench& bench) = nullptr;  ///< Null unless it is a switch.
};

[[nodiscard]] std::span<const ViewportAction> viewport_actions();
[[nodiscard]] const ViewportAction& viewport_action(std::string_view id);
void perform(const ViewportAction& action, EditingBench& bench);

}  // namespace tw::editor::viewport
