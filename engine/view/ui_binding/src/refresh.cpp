#include <algorithm>
#include <cmath>

#include <tickwork/core/fault.hpp>
#include <tickwork/ui/ui.hpp>

#include "bindings.hpp"

namespace tw::ui {
namespace {

/// Texts may show other texts, through the format "text", but not without end.
constexpr int max_text_depth = 4;

/// How long a control keeps what the user entered, for its command to come back from a tick.
constexpr double patience_seconds = 1;

std::string plain_text(const Json& value) {
  if (value.is_string()) return value.as_string();
  if (value.fits_int64()) return concat({value.as_int64()});
  if (value.is_number()) return concat({std::round(value.as_double() * 100) / 100});
  return value.is_bool() ? concat({value.as_bool()}) : std::string();
}

std::string clock_text(const Json& value) {
  const int seconds = value.is_number() ? std::max(to_int(value.as_float()), 0) : 0;
  return concat({seconds / 60, ":", seconds % 60 / 10, seconds % 10});
}

bool is_field(const Widget& widget) { return widget.type().ends_with("_field"); }

/// A game's state has a colour as four numbers, and a style has it as text.
Json as_style_value(std::string_view property, const Json& value) {
  const bool is_color = property.ends_with("color") || property == "background" ||
                        property == "accent" || property.starts_with("text_");
  if (!is_color || value.items().size() != 4) return value;
  std::string text = "#";
  for (const Json& part : value.items()) {
    if (!part.is_number()) return value;
    constexpr std::string_view digits = "0123456789abcdef";
    const auto byte =
        static_cast<std::size_t>(std::clamp(round_to_int(part.as_float() * 255), 0, 255));
    text += {digits[byte / 16], digits[byte % 16]};
  }
  return text;
}

/// Brings one widget up to date.
class WidgetFeeder {
public:
  WidgetFeeder(const BindingSource& source, const Lookup& lookup, WidgetBinding& binding)
      : source_(source), lookup_(lookup), binding_(binding) {}

  [[nodiscard]] Json evaluate(const PlacedExpression& placed) const {
    Result<Json> value = placed.expression.evaluate(lookup_);
    if (!value) report(value.error(), placed.position);
    return std::move(value).value_or(Json());
  }

  void report(Diagnostic problem, const JsonPosition& position) const {
    problem.place = position.place();
    if (source_.report) source_.report(problem);
  }

  [[nodiscard]] Json list_of(const Repetition& repetition) const {
    Json list = evaluate(repetition.list);
    if (!list.is_null() && (!list.is_array() || list.size() > Repetition::max_items)) {
      report({.code = "ui.bad_list",
              .message = concat({"'each' must be a list of at most ", Repetition::max_items,
                                 " items, but it is ", describe(list)})},
             repetition.list.position);
    }
    return list;
  }

  void feed(Widget& widget) {
    const bool has_text = !binding_.text.empty() || !binding_.text_key.empty();
    if (binding_.value) {
      value_ = evaluate(*binding_.value);
      if (binding_.is_control) take_back_refused_entry(widget);
      // Only when it changes, or it would undo what the user is entering.
      if (!has_text || binding_.is_control) {
        apply(*binding_.value, value_, [&] { widget.set_json_value(value_); });
      }
    }
    if (has_text) {
      widget.set_text(binding_.text_key.empty() ? fill(binding_.text, 0)
                                                : translate(fill(binding_.text_key, 0), 0));
    }
    if (!binding_.tooltip_key.empty()) widget.set_tooltip(translate(binding_.tooltip_key, 0));
    for (const PlacedExpression& each : binding_.classes) {
      widget.set_class(each.name, is_truthy(evaluate(each)));
    }
    for (PlacedExpression& each : binding_.styles) {
      const Json value = as_style_value(each.name, evaluate(each));
      if (!value.is_null()) apply(each, value, [&] { widget.set_style(each.name, value); });
    }
    binding_.trigger.value = value_;
    binding_.trigger.command = filled_command(binding_.written_command);
    if (binding_.enabled) widget.set_enabled(is_truthy(evaluate(*binding_.enabled)));
    if (binding_.shortcut && is_truthy(evaluate(*binding_.shortcut)) && widget.enabled()) {
      widget.report_action();
    }
  }

private:
  void take_back_refused_entry(const Widget& widget) {
    const double now = widget.ui() != nullptr ? widget.ui()->now_seconds() : 0;
    const bool in_use =
        widget.has_mark(Mark::pressed) || (is_field(widget) && widget.has_mark(Mark::focus_within));
    if (in_use || widget.json_value() == value_) binding_.agreed_seconds = now;
    if (now - binding_.agreed_seconds < patience_seconds) return;
    binding_.agreed_seconds = now;
    binding_.value->applied.reset();
  }

  template <class Change>
  void apply(PlacedExpression& placed, const Json& value, const Change& change) const {
    if (placed.applied && *placed.applied == value) return;
    placed.applied = value;
    try {
      change();
    } catch (const Fault& fault) {
      report(fault.diagnostic(), placed.position);
    }
  }

  [[nodiscard]] const PlacedExpression* argument(std::string_view name) const {
    const auto found = std::ranges::find(binding_.arguments, name, &PlacedExpression::name);
    return found != binding_.arguments.end() ? &*found : nullptr;
  }

  [[nodiscard]] Json value_of(std::string_view name) const {
    if (name.empty()) return value_;
    if (const PlacedExpression* given = argument(name)) return evaluate(*given);
    Result<Expression> expression = Expression::parse(name);
    return expression ? evaluate({{}, std::move(*expression), binding_.position}) : Json();
  }

  [[nodiscard]] std::string fill(std::string_view text, int depth) const {
    const auto filler = [&](std::string_view name, std::string_view format) -> Result<std::string> {
      const Json value = value_of(name);
      if (format == "clock") return clock_text(value);
      if (format == "text" && depth < max_text_depth)
        return translate(plain_text(value), depth + 1);
      return plain_text(value);
    };
    return fill_placeholders(text, filler).value_or(std::string(text));
  }

  [[nodiscard]] std::string translate(const std::string& key, int depth) const {
    if (key.empty()) return {};
    const Json count = argument("count") != nullptr ? value_of("count") : value_;
    const std::string* text = source_.strings.find(
        source_.language, key, count.is_number() ? std::optional(count.as_double()) : std::nullopt);
    if (text != nullptr) return fill(*text, depth);
    report({.code = "ui.unknown_text",
            .message = concat({"there is no text '", key, "' in the language '", source_.language,
                               "' or the one that stands in for it"}),
            .remedy = source_.strings.suggest_key(key)},
           binding_.position);
    return key;
  }

  /// A text that is one placeholder becomes that value, of whatever kind. "{}" waits for the press.
  [[nodiscard]] Json filled_command(Json command) const {
    for (Json& item : command.items()) item = filled_command(item);
    for (JsonMember& member : command.members()) member.value = filled_command(member.value);
    if (!command.is_string() || command.as_string() == "{}") return command;
    const std::string_view text = command.as_string();
    const bool whole = text.starts_with('{') && text.find_first_of("{}:", 1) == text.size() - 1;
    Json filled = whole ? value_of(text.substr(1, text.size() - 2)) : Json(fill(text, 0));
    filled.set_position(command.position());
    return filled;
  }

  const BindingSource& source_;
  const Lookup& lookup_;
  WidgetBinding& binding_;
  Json value_;
};

/// Walks the widgets that show, and notes the menus and controls among them.
struct RefreshPass {
  struct Item {
    Widget* widget;
    const Widget* menu;
    bool comes_first;
  };

  const Widget* top_menu = nullptr;
  std::vector<Item> items;

  void visit(Widget& widget, BoundLayout::Bindings& bindings, const Lookup& lookup,
             const Widget* menu) {
    if (const auto found = bindings.by_widget.find(&widget); found != bindings.by_widget.end()) {
      WidgetBinding& binding = found->second;
      WidgetFeeder feeder(bindings.source, lookup, binding);
      if (binding.condition) widget.set_visible(is_truthy(feeder.evaluate(*binding.condition)));
      if (!widget.visible()) return;
      feeder.feed(widget);
      if (binding.is_menu) top_menu = menu = &widget;
      if (binding.is_control) items.push_back({&widget, menu, binding.focus_first});
      if (binding.repetition) {
        return repeat(widget, *binding.repetition, feeder.list_of(*binding.repetition),
                      bindings.source, lookup, menu);
      }
    }
    for (const auto& child : widget.children()) visit(*child, bindings, lookup, menu);
  }

  void repeat(Widget& holder, const Repetition& repetition, const Json& list,
              const BindingSource& source, const Lookup& lookup, const Widget* menu) {
    const std::size_t count = std::min(list.items().size(), Repetition::max_items);
    while (holder.children().size() > count) holder.children().back()->remove();
    while (holder.children().size() < count) {
      auto& item = holder.add<BoundLayout>(source);
      item.set_grow(0);
      static_cast<void>(load_unchecked(item, repetition.item_file));  // Checked with the file.
    }
    for (std::size_t index = 0; index < count; ++index) {
      const Lookup inner = [&](std::span<const PathStep> path) {
        const std::string& root = path.front().key;
        if (root == repetition.item_name) return follow_path(list.at(index), path.subspan(1));
        return root == "index" ? follow_path(index, path.subspan(1)) : lookup(path);
      };
      auto& item = dynamic_cast<BoundLayout&>(*holder.children()[index]);
      for (const auto& root : item.children()) {
        visit(*root, item.bindings(), inner, menu);
        item.set_visible(root->visible());
      }
    }
  }

  /// Gives the control that the top menu starts on, if any.
  [[nodiscard]] Widget* confine_focus() const {
    Widget* first = nullptr;
    for (const Item& item : items) {
      const bool on_top = item.menu != nullptr && item.menu == top_menu;
      // Outside a menu the keys and the pad are the game's, and must not press what was clicked
      // last. A field there, such as a chat's, still takes them when it is clicked.
      item.widget->set_focusable(on_top || (is_field(*item.widget) && top_menu == nullptr));
      if (on_top && item.widget->enabled() && (first == nullptr || item.comes_first)) {
        first = item.widget;
      }
    }
    return first;
  }
};

/// Only where the file says "{}", so a value that happens to read so stays as it is.
void put_own_value(Json& command, const Json& written, const Json& value) {
  if (written == Json("{}")) command = value;
  for (std::size_t index = 0; index < written.items().size(); ++index) {
    put_own_value(command.at(index), written.at(index), value);
  }
  for (const JsonMember& member : written.members()) {
    put_own_value(command.at(member.key), member.value, value);
  }
}

}  // namespace

void BoundLayout::refresh() {
  RefreshPass pass;
  pass.visit(*this, *bindings_, bindings_->source.lookup, nullptr);
  shows_menu_ = pass.top_menu != nullptr;
  Widget* first = pass.confine_focus();
  if (ui() == nullptr) return;
  const Widget* focused = ui()->focused();
  if (focused == nullptr || !focused->shown() || (contains(focused) && !focused->focusable())) {
    ui()->set_focus(first);
  }
}

Trigger BoundLayout::trigger_of(const Widget& widget) {
  for (const Widget* outer = widget.parent(); outer != nullptr; outer = outer->parent()) {
    const auto* layout = dynamic_cast<const BoundLayout*>(outer);
    if (layout == nullptr) continue;
    const auto found = layout->bindings_->by_widget.find(&widget);
    if (found == layout->bindings_->by_widget.end()) break;
    Trigger trigger = found->second.trigger;
    trigger.place = found->second.position.place();
    if (Json own = widget.json_value(); !own.is_null()) trigger.value = std::move(own);
    if (!trigger.command.is_null()) {
      put_own_value(trigger.command, found->second.written_command, trigger.value);
    }
    return trigger;
  }
  return {.action = widget.action, .value = widget.json_value()};
}

}  // namespace tw::ui
