#include <algorithm>

#include <tickwork/core/fault.hpp>

#include "theme_data.hpp"
#include "theme_texts.hpp"
#include "words.hpp"

namespace tw::ui {
namespace {

constexpr std::size_t max_rules = 4096;
constexpr auto mark_names =
    std::to_array<std::string_view>({"hover", "pressed", "focus", "focus_visible", "focus_within",
                                     "disabled", "checked", "selected", "invalid", "drop_target"});

Diagnostic bad_selector(const JsonMember& member, std::string_view cause, std::string remedy) {
  return {.code = "ui.bad_selector",
          .message = concat({"the selector '", member.key, "' ", cause}),
          .remedy = std::move(remedy),
          .place = member.place()};
}

Result<SelectorPart> read_selector_part(std::string_view text, const JsonMember& member,
                                        int& specificity) {
  SelectorPart part;
  while (!text.empty()) {
    const char sign = text.front();
    if (sign == '.' || sign == '#' || sign == ':') text.remove_prefix(1);
    const std::string_view name = text.substr(0, text.find_first_of(".#:"));
    text.remove_prefix(name.size());
    if (name.empty() || name.find_first_of("*>+~[]()") != std::string_view::npos) {
      return failure(bad_selector(member, "cannot be read",
                                  "Write type.class#id:state, with a space after an ancestor."));
    }
    if (sign == '#') {
      part.id = name_id(name);
      specificity += 10'000;
    } else if (sign == '.') {
      part.classes.push_back(name_id(name));
      specificity += 100;
    } else if (sign == ':') {
      const auto mark = std::ranges::find(mark_names, name) - mark_names.begin();
      if (mark == std::ssize(mark_names)) {
        return failure(bad_selector(member, concat({"has an unknown state, '", name, "'"}),
                                    suggest_name(name, mark_names)));
      }
      part.marks |= 1U << static_cast<unsigned>(mark);
      specificity += 100;
    } else {
      part.type = name_id(name);
      ++specificity;
    }
  }
  return part;
}

Result<Rule> read_selector(std::string_view text, const JsonMember& member) {
  constexpr std::size_t longest_selector = 256;
  if (text.size() > longest_selector) {
    return failure(bad_selector(member, "is longer than 256 bytes", "Give the widget a class."));
  }
  Rule rule;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    Result<SelectorPart> part = read_selector_part(word, member, rule.specificity);
    if (!part) return failure(part.error());
    rule.ancestors.push_back(std::move(*part));
  }
  if (rule.ancestors.empty()) return failure(bad_selector(member, "is empty", "Name a widget."));
  rule.subject = std::move(rule.ancestors.back());
  rule.ancestors.pop_back();
  return rule;
}

void read_rules(const JsonMember& member, ThemeData& data, Diagnostics& problems) {
  if (!member.value.is_object()) {
    problems.push_back(wrong_type(member.value, member.key, "an object"));
  }
  std::vector<Declaration> declarations;
  for (const JsonMember& property : member.value.members()) {
    const Result<Declaration> declaration = read_declaration(property, &data.colors);
    if (declaration) declarations.push_back(*declaration);
    if (!declaration) problems.push_back(declaration.error());
  }
  std::string_view selectors = member.key;
  do {
    Result<Rule> rule = read_selector(take_word(selectors, ','), member);
    if (!rule) {
      problems.push_back(rule.error());
      return;
    }
    rule->declarations = declarations;
    const auto place =
        std::ranges::upper_bound(data.rules, rule->specificity, {}, &Rule::specificity);
    data.rules.insert(place, std::move(*rule));
  } while (!selectors.empty() && data.rules.size() <= max_rules);
}

void read_theme(const Json& file, ThemeData& data, Diagnostics& problems) {
  ObjectReader reader(file, "the theme", problems);
  read_file_format(reader);
  for (const JsonMember& member : reader.object("colors")) {
    const auto color = parse_color(member.value.is_string() ? member.value.as_string() : "");
    if (color) data.colors[member.key] = *color;
    if (!color)
      problems.push_back(wrong_type(member.value, member.key, R"("#rrggbb" or "#rrggbbaa")"));
  }
  for (const JsonMember& member : reader.object("icons")) {
    auto shape = parse_icon(member.value.is_string() ? member.value.as_string() : "?");
    if (shape) data.icons[Name::intern(member.key).text()] = std::move(*shape);
    if (!shape)
      problems.push_back(wrong_type(member.value, member.key, R"(a path: "M2 2 L14 14")"));
  }
  for (const JsonMember& member : reader.object("styles")) {
    read_rules(member, data, problems);
    if (data.rules.size() <= max_rules) continue;
    problems.push_back(bad_selector(member, concat({"passes the limit of ", max_rules, " rules"}),
                                    "Let widgets share classes."));
    break;
  }
  reader.refuse_unknown_keys();
  data.icon_names.clear();
  for (const auto& icon : data.icons) data.icon_names.push_back(icon.first);
}

std::shared_ptr<const ThemeData> built_in_theme(ThemeData data,
                                                std::initializer_list<const char*> texts) {
  for (const char* text : texts) {
    const Result<Json> file = parse_json(text, "a built-in theme");
    if (!file) throw Fault(file.error());
    Diagnostics problems;
    read_theme(*file, data, problems);
    if (!problems.empty()) throw Fault(problems.front());
  }
  return std::make_shared<const ThemeData>(std::move(data));
}

}  // namespace

void read_file_format(ObjectReader& file) { file.integer("format", 1, 1, 1); }

Theme::Theme() {
  static const auto dark = built_in_theme({}, {icons_theme_text(), dark_theme_text()});
  data_ = dark;
}

Theme Theme::pixel() {
  static const auto data = built_in_theme(Theme().data(), {pixel_theme_text()});
  return Theme(data);
}

Theme Theme::with(const Json& file, Diagnostics& problems) const {
  const std::size_t before = problems.size();
  auto data = std::make_shared<ThemeData>(*data_);
  read_theme(file, *data, problems);
  return problems.size() == before ? Theme(std::move(data)) : *this;
}

Color Theme::color(std::string_view name) const {
  const auto found = data_->colors.find(name);
  TW_ASSERT(found != data_->colors.end(), "the theme has no colour '", name, "'");
  return found->second;
}

bool Theme::has_icon(std::string_view name) const { return data_->icons.contains(name); }

std::span<const std::string_view> Theme::icon_names() const { return data_->icon_names; }

}  // namespace tw::ui
