#include <array>

#include <tickwork/core/fault.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/ui_binding/bound_layout.hpp>

#include "bindings.hpp"
#include "game_widgets.hpp"

namespace tw::ui {
namespace {

void report_at(const Json& value, Diagnostic problem, Diagnostics& problems) {
  problem.place = value.place();
  problems.push_back(std::move(problem));
}

std::optional<PlacedExpression> read_expression(const Json* value, std::string_view name,
                                                Diagnostics& problems) {
  if (value == nullptr) return std::nullopt;
  Result<Expression> expression = read_string(*value, name).and_then(Expression::parse);
  if (expression) return PlacedExpression{std::string(name), *expression, value->position()};
  report_at(*value, expression.error(), problems);
  return std::nullopt;
}

std::vector<PlacedExpression> read_expressions(ObjectReader& keys, std::string_view key,
                                               Diagnostics& problems) {
  std::vector<PlacedExpression> expressions;
  for (const JsonMember& member : keys.object(key)) {
    if (auto read = read_expression(&member.value, member.key, problems)) {
      expressions.push_back(std::move(*read));
    }
  }
  return expressions;
}

void check_texts_in(const Json* value, Diagnostics& problems) {
  if (value == nullptr) return;
  for (const JsonMember& member : value->members()) check_texts_in(&member.value, problems);
  for (const Json& item : value->items()) check_texts_in(&item, problems);
  if (!value->is_string()) return;
  if (const Result<> checked = check_placeholders(value->as_string()); !checked) {
    report_at(*value, checked.error(), problems);
  }
}

void read_trigger(Widget& widget, ObjectReader& keys, WidgetBinding& binding,
                  Diagnostics& problems) {
  Trigger& trigger = binding.trigger;
  trigger.action = widget.action;
  trigger.language = keys.string("language");
  if (keys.optional("request") != nullptr) {
    trigger.request = request_names.at(keys.choice("request", request_names));
  }
  if (const Json* command = keys.optional("command")) {
    if (command->members().size() != 1) {
      problems.push_back(wrong_type(*command, "'command'", R"(like {"Buy": {"item": "sword"}})"));
    }
    check_texts_in(command, problems);
    binding.written_command = *command;
  }
  // The toolkit reports only those widgets that have an action.
  const bool asks =
      !trigger.language.empty() || !trigger.request.empty() || !binding.written_command.is_null();
  if (asks && widget.action.empty()) widget.action = "bound";
}

WidgetBinding read_binding(Widget& widget, ObjectReader& keys, Diagnostics& problems) {
  WidgetBinding binding;
  for (const std::string_view key : {"type", "text", "text_key"}) {
    if (const Json* value = keys.optional(key)) binding.position = value->position();
  }
  binding.condition = read_expression(keys.optional("if"), "if", problems);
  binding.enabled = read_expression(keys.optional("enabled_if"), "enabled_if", problems);
  binding.value = read_expression(keys.optional("bind"), "bind", problems);
  binding.shortcut = read_expression(keys.optional("press_if"), "press_if", problems);
  binding.arguments = read_expressions(keys, "args", problems);
  binding.classes = read_expressions(keys, "class_if", problems);
  binding.styles = read_expressions(keys, "bind_style", problems);
  binding.is_control = widget.focusable();
  binding.is_menu = keys.boolean("menu", false);
  binding.focus_first = keys.optional("focus") != nullptr && is_truthy(*keys.optional("focus"));
  if (const Json* text = keys.optional("text"); text != nullptr && text->is_string()) {
    check_texts_in(text, problems);
    if (text->as_string().find_first_of("{}") != std::string::npos)
      binding.text = text->as_string();
  }
  if (const Json* key = keys.optional("text_key"); key != nullptr && key->is_string()) {
    check_texts_in(key, problems);
    binding.text_key = key->as_string();
    widget.set_text_key({});  // The toolkit would show it with its placeholders unfilled.
  }
  binding.tooltip_key = keys.string("tooltip_key");
  read_trigger(widget, keys, binding, problems);
  return binding;
}

std::optional<Repetition> read_repetition(ObjectReader& keys, BoundLayout::Bindings& owner) {
  std::optional<PlacedExpression> list =
      read_expression(keys.required("each"), "each", owner.problems);
  std::string item_name(keys.string("as", "item"));
  if (const Json* children = keys.optional("children")) {
    owner.problems.push_back(error_at(*children, "ui.repeat_with_children",
                                      "a repeat makes its own children",
                                      "Describe one of them in \"item\"."));
  }
  const Json* item = keys.required("item");
  if (item == nullptr) return std::nullopt;
  Json item_file = Json::object({{"format", 1}, {"root", *item}});
  BoundLayout trial(owner.source);
  for (Diagnostic& problem : load_unchecked(trial, item_file)) {
    owner.problems.push_back(std::move(problem));
  }
  if (!list) return std::nullopt;
  return Repetition{std::move(*list), std::move(item_name), std::move(item_file)};
}

std::unique_ptr<Widget> make_sprite(ObjectReader& keys, BoundLayout::Bindings& owner) {
  Json look = Json::object({{"tinted", keys.boolean("tinted", false)}});
  for (const std::string_view key : {"sheet", "frame", "clip"}) {
    if (const Json* value = keys.optional(key)) look.set(key, *value);
  }
  try {
    return std::make_unique<SpriteWidget>(owner.source, look);
  } catch (const Fault& fault) {
    owner.problems.push_back(fault.diagnostic());
    return std::make_unique<Widget>();
  }
}

}  // namespace

BoundLayout::BoundLayout(const BindingSource& source)
    : bindings_(std::make_unique<Bindings>(Bindings{.source = source})) {
  define("repeat", [](ObjectReader& /*keys*/) { return std::make_unique<Widget>("repeat"); });
  define("sprite", [this](ObjectReader& keys) { return make_sprite(keys, *bindings_); });
  define("custom", [&source](ObjectReader& keys) {
    keys.required("painter");
    return std::make_unique<CustomWidget>(source, keys.string("painter"));
  });
  on_widget = [this](Widget& widget, ObjectReader& keys) {
    WidgetBinding binding = read_binding(widget, keys, bindings_->problems);
    if (widget.type() == "repeat") binding.repetition = read_repetition(keys, *bindings_);
    bindings_->fresh[&widget] = std::move(binding);
  };
}

BoundLayout::~BoundLayout() = default;

Diagnostics load_unchecked(BoundLayout& layout, const Json& file) {
  BoundLayout::Bindings& bindings = layout.bindings();
  Diagnostics problems = layout.load(file);
  if (problems.empty()) bindings.by_widget = std::move(bindings.fresh);
  bindings.fresh.clear();
  for (Diagnostic& problem : std::exchange(bindings.problems, {})) {
    problems.push_back(std::move(problem));
  }
  return problems;
}

Diagnostics BoundLayout::load_bound(const Json& file) {
  Diagnostics problems;
  Json plain = file;
  if (const Json* theme = file.find("theme")) {
    if (!theme->is_string()) problems.push_back(wrong_type(*theme, "'theme'", "a theme's name"));
    plain.erase("theme");
  }
  number_frames(plain, bindings_->source.content, problems);
  BoundLayout trial(bindings_->source);
  for (Diagnostic& problem : load_unchecked(trial, plain)) problems.push_back(std::move(problem));
  return problems.empty() ? load_unchecked(*this, plain) : problems;
}

Theme read_game_theme(const Json& file, const Content* content, Diagnostics& problems) {
  Json plain = file;
  number_frames(plain, content, problems);
  return Theme::pixel().with(plain, problems);
}

const Json* theme_of_layout(const Json& file) {
  const Json* theme = file.find("theme");
  return theme != nullptr && theme->is_string() ? theme : nullptr;
}

}  // namespace tw::ui
