#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include <tickwork/ui/widget.hpp>

#include "properties.hpp"

namespace tw::ui {

struct WidgetNode {
  struct Measurement {
    float available_width = -1;
    Vec2 size;
  };

  Ui* ui = nullptr;
  Widget* parent = nullptr;
  std::vector<std::unique_ptr<Widget>> children;
  std::shared_ptr<char> lifetime;  ///< Made when first asked for.

  Name type;
  std::string id;
  std::vector<std::uint64_t> classes;
  unsigned marks = 0;
  std::vector<Declaration> own_style;
  std::string tooltip;
  std::string text_key;

  bool visible = true;
  bool focusable = false;
  bool focuses_on_click = true;
  bool wants_focus = false;  ///< As soon as it is in a UI.
  bool wants_text = false;
  bool clips = false;
  bool inert = false;  ///< The pointer passes through it and its descendants.

  // Each of these is passed up to the root, or to a hidden ancestor, which keeps it until shown.
  bool style_stale = true;
  bool descendant_style_stale = true;
  bool layout_stale = true;

  bool whole_subtree_stale = true;
  std::uint64_t ancestor_matches = 0;  ///< A hash of the rules in which it counts as an ancestor.
  Style style;
  Rect area;
  std::array<Measurement, 3> measurements;  ///< With no bound, and the latest two with one.
};

/// A widget that may be gone by the time it is wanted.
class WidgetRef {
public:
  WidgetRef() = default;
  explicit WidgetRef(Widget* widget) : widget_(widget) {
    if (widget != nullptr) lifetime_ = widget->lifetime();
  }

  /// Null too if it has left its UI.
  [[nodiscard]] Widget* get() const {
    return lifetime_.expired() || widget_->ui() == nullptr ? nullptr : widget_;
  }

private:
  Widget* widget_ = nullptr;
  std::weak_ptr<void> lifetime_;
};

void set_ui_of_subtree(Widget& widget, Ui* ui);
void declare_style(Widget& widget, const Declaration& declaration);
void mark_style_stale(Widget& widget);
/// Brings the styles of a subtree up to date. Its parent's must be.
void restyle(Widget& widget);

}  // namespace tw::ui
