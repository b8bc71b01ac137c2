#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/ui/ui.hpp>

namespace tw::editor {

struct Choice {
  std::string text;
  std::string detail;  ///< At the right: a shortcut, or a kind.
  std::string icon;
  std::function<void()> run;
};

/// A list to narrow by typing, at the top of the window.
void open_picker(ui::Ui& ui, std::string_view placeholder, std::vector<Choice> choices);

/// Higher is better. Nothing unless `text` has the letters of `typed` in order.
[[nodiscard]] std::optional<int> match_score(std::string_view typed, std::string_view text);

}  // namespace tw::editor
