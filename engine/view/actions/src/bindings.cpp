#include <algorithm>

#include <tickwork/actions/bindings.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/json/json_writer.hpp>

namespace tw {
namespace {

constexpr int overrides_format = 1;

std::vector<Binding> parse_all(std::span<const BindingText> texts, Diagnostics& problems) {
  std::vector<Binding> bindings;
  for (const BindingText& each : texts) {
    Result<Binding> binding = parse_binding(each.text);
    if (binding) {
      bindings.push_back(*binding);
    } else {
      binding.error().place = each.place;
      problems.push_back(std::move(binding.error()));
    }
  }
  return bindings;
}

void read_override(const Json& list, BoundAction& action, Diagnostics& problems) {
  const std::size_t problems_before = problems.size();
  if (!list.is_array()) {
    problems.push_back(wrong_type(list, concat({"'", action.name, "'"}), "a list of bindings"));
  }
  std::vector<BindingText> texts;
  for (const Json& item : list.items()) {
    if (const auto text = read_string(item, "a binding")) {
      texts.push_back({std::string(*text), item.place()});
    } else {
      problems.push_back(text.error());
    }
  }
  std::vector<Binding> bindings = parse_all(texts, problems);
  if (problems.size() == problems_before) action.bindings = std::move(bindings);
}

}  // namespace

Bindings::Bindings(const Content& content, Diagnostics& problems) {
  for (const Action& action : content.actions()) {
    actions_.push_back({.name = action.name,
                        .kind = action.kind,
                        .index = action.index,
                        .defaults = parse_all(action.bindings, problems)});
  }
  if (!content.settings.rewind_bindings.empty()) {
    actions_.push_back({.name = position_of("rewind") ? Name("rewind_time") : Name("rewind"),
                        .index = rewind_index,
                        .defaults = parse_all(content.settings.rewind_bindings, problems)});
  }
  for (BoundAction& action : actions_) action.bindings = action.defaults;
}

Diagnostics Bindings::read_overrides(std::string_view text, std::string_view file) {
  Diagnostics problems;
  if (const Result<Json> json = parse_json(text, file)) {
    ObjectReader reader(*json, "the user's bindings", problems);
    reader.integer("format", overrides_format, 1, overrides_format);
    for (const JsonMember& member : reader.object("actions")) {
      if (const auto position = position_of(member.key)) {
        read_override(member.value, actions_[*position], problems);
      } else {
        problems.push_back({.code = "binding.unknown_action",
                            .message = concat({"the game has no action '", member.key, "'"}),
                            .remedy = suggest(member.key),
                            .place = member.place()});
      }
    }
    reader.refuse_unknown_keys();
  } else {
    problems.push_back(json.error());
  }
  for (Diagnostic& problem : problems) problem.severity = Severity::warning;
  return problems;
}

std::string Bindings::write_overrides() const {
  JsonWriter writer(JsonStyle::readable);
  writer.begin_object().member("format", overrides_format).key("actions").begin_object();
  for (const BoundAction& action : actions_) {
    if (action.bindings == action.defaults) continue;
    writer.key(action.name.text()).begin_array(true);
    for (const Binding& binding : action.bindings) writer.value(to_string(binding));
    writer.end_array();
  }
  return writer.end_object().end_object().take() + '\n';
}

std::optional<std::size_t> Bindings::position_of(std::string_view name) const {
  for (std::size_t position = 0; position < actions_.size(); ++position) {
    if (actions_[position].name.text() == name) return position;
  }
  return std::nullopt;
}

bool Bindings::uses(Control control) const {
  return std::ranges::any_of(actions_, [&](const BoundAction& action) {
    return std::ranges::count(action.bindings, control, &Binding::control) > 0;
  });
}

std::string Bindings::suggest(std::string_view wrong) const {
  std::vector<std::string_view> names;
  names.reserve(actions_.size());
  for (const BoundAction& action : actions_) names.push_back(action.name.text());
  return suggest_name(wrong, names);
}

}  // namespace tw
