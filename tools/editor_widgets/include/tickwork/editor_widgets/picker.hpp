#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <tickwork/ui/widget.hpp>

namespace tw::editor {

struct PickerItem {
  std::string text;
  std::string detail;  ///< Muted, at the right. A search looks at it too.
  std::string icon;
};

/// A searchable list of any length, in a popup below `anchor`. `chosen` runs after it has closed.
void open_picker(ui::Widget& anchor, std::vector<PickerItem> items,
                 std::function<void(std::size_t index)> chosen);

}  // namespace tw::editor
