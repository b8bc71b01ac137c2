#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include <tickwork/ui_binding/bound_layout.hpp>

namespace tw::ui {

struct PlacedExpression {
  std::string name;  ///< Of the argument, class or style property that it is for.
  Expression expression;
  JsonPosition position;
  std::optional<Json> applied;  ///< The value that the widget was last given.
};

/// One copy of a widget for each item of a list.
struct Repetition {
  static constexpr std::size_t max_items = 1000;

  PlacedExpression list;
  std::string item_name;
  Json item_file;
};

/// What a layout file says of one widget, beyond what the toolkit reads.
struct WidgetBinding {
  JsonPosition position;
  std::optional<PlacedExpression> condition;
  std::optional<PlacedExpression> enabled;
  std::optional<PlacedExpression> value;
  std::optional<PlacedExpression> shortcut;
  std::optional<Repetition> repetition;
  std::vector<PlacedExpression> arguments;
  std::vector<PlacedExpression> classes;
  std::vector<PlacedExpression> styles;
  std::string text;
  std::string text_key;
  std::string tooltip_key;
  bool is_control = false;  ///< It could take the focus when it was made.
  bool is_menu = false;
  bool focus_first = false;
  double agreed_seconds = 0;  ///< When the control last showed the bound value.
  Trigger trigger;
  Json written_command;  ///< Before its placeholders are filled.
};

struct BoundLayout::Bindings {
  const BindingSource& source;
  std::unordered_map<const Widget*, WidgetBinding> by_widget;

  /// While a file is being loaded.
  std::unordered_map<const Widget*, WidgetBinding> fresh;
  Diagnostics problems;
};

/// Unlike `load_bound`, it may change the layout and still give problems.
[[nodiscard]] Diagnostics load_unchecked(BoundLayout& layout, const Json& file);

}  // namespace tw::ui
