#include <algorithm>

#include <tickwork/ui/ui.hpp>

#include "theme_data.hpp"
#include "widget_node.hpp"

namespace tw::ui {
namespace {

bool part_matches(const SelectorPart& part, const WidgetNode& node) {
  if (part.type != 0 && part.type != node.type.id()) return false;
  if ((part.marks & node.marks) != part.marks) return false;
  if (part.id != 0 && part.id != name_id(node.id)) return false;
  return std::ranges::all_of(part.classes, [&](std::uint64_t name) {
    return std::ranges::find(node.classes, name) != node.classes.end();
  });
}

bool rule_matches(const Rule& rule, const WidgetNode& node) {
  if (!part_matches(rule.subject, node)) return false;
  std::size_t left = rule.ancestors.size();
  for (const Widget* above = node.parent; above != nullptr && left > 0; above = above->parent()) {
    if (part_matches(rule.ancestors[left - 1], above->node())) --left;
  }
  return left == 0;
}

Style inherited_from(const Style& parent) {
  return {.cursor = parent.cursor, .accent = parent.accent, .text = parent.text};
}

/// The style, less whatever cannot move anything.
Style without_looks(Style style) {
  style.background = style.border_color = style.accent = {};
  style.text.color = style.text.outline = style.text.shadow = {};
  style.border = style.radius = style.shadow = style.opacity = 0;
  style.cursor = {};
  return style;
}

/// True if its descendants' styles may have changed too.
bool compute_style(Widget& widget) {
  WidgetNode& node = widget.node();
  const ThemeData& theme = node.ui->theme().data();
  Style style = node.parent != nullptr ? inherited_from(node.parent->style()) : Style{};
  std::uint64_t ancestor_matches = 0;
  std::uint64_t part_number = 0;
  for (const Rule& rule : theme.rules) {
    for (const SelectorPart& part : rule.ancestors) {
      ++part_number;
      if (part_matches(part, node)) ancestor_matches = (ancestor_matches * 1'000'003) + part_number;
    }
    if (!rule_matches(rule, node)) continue;
    for (const Declaration& each : rule.declarations) apply_declaration(each, theme.colors, style);
  }
  for (const Declaration& each : node.own_style) apply_declaration(each, theme.colors, style);

  const bool spreads = std::exchange(node.ancestor_matches, ancestor_matches) != ancestor_matches ||
                       inherited_from(style) != inherited_from(node.style);
  if (style != node.style) widget.redraw();
  if (without_looks(style) != without_looks(node.style)) widget.relayout();
  node.style = style;
  return spreads;
}

}  // namespace

void mark_style_stale(Widget& widget) {
  widget.node().style_stale = true;
  for (Widget* each = &widget; each->visible() && each->parent() != nullptr;) {
    each = each->parent();
    each->node().descendant_style_stale = true;
  }
}

void restyle(Widget& widget) {
  WidgetNode& node = widget.node();
  if (node.ui == nullptr || !node.visible) return;
  if (!node.style_stale && !node.descendant_style_stale && !node.whole_subtree_stale) return;
  bool spreads = std::exchange(node.whole_subtree_stale, false);
  if ((node.style_stale || spreads) && compute_style(widget)) spreads = true;
  node.style_stale = node.descendant_style_stale = false;
  for (const auto& child : node.children) {
    if (spreads) child->node().whole_subtree_stale = true;
    restyle(*child);
  }
}

}  // namespace tw::ui
