#include <algorithm>
#include <array>
#include <cmath>

#include <tickwork/core/text.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/ui_binding/expression.hpp>
#include <tickwork/ui_binding/strings.hpp>

namespace tw::ui {
namespace {

constexpr std::array<std::string_view, 5> plural_forms{"zero", "one", "few", "many", "other"};
constexpr std::array<std::string_view, 2> placeholder_formats{"clock", "text"};

std::string_view without_region(std::string_view language) {
  return language.substr(0, language.find('-'));
}

bool is_language_tag(std::string_view tag) {
  const std::string_view base = without_region(tag);
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  return base.size() >= 2 && base.size() <= 3 && std::ranges::all_of(base, is_lower) &&
         tag.size() <= 35 && !tag.ends_with('-');
}

void check_text(const Json& text, std::string_view key, Diagnostics& problems) {
  if (!text.is_string()) {
    problems.push_back(wrong_type(text, concat({"'", key, "'"}), "text"));
  } else if (Result<> checked = check_placeholders(text.as_string()); !checked) {
    checked.error().place = text.place();
    problems.push_back(std::move(checked.error()));
  }
}

void check_string(const JsonMember& entry, Diagnostics& problems) {
  if (!entry.value.is_object()) return check_text(entry.value, entry.key, problems);
  ObjectReader forms(entry.value, concat({"the text '", entry.key, "'"}), problems);
  for (const std::string_view form : plural_forms) {
    const Json* text = form == "other" ? forms.required(form) : forms.optional(form);
    if (text != nullptr) check_text(*text, form, problems);
  }
  forms.refuse_unknown_keys();
}

Diagnostic bad_placeholder(std::string_view text, std::string_view cause) {
  return {.code = "ui.bad_placeholder",
          .message = concat({"the text \"", text, "\" has ", cause}),
          .remedy = "Write a value as {name}, and a brace itself twice."};
}

}  // namespace

Diagnostics Strings::add(const Json& file) {
  Diagnostics problems;
  ObjectReader reader(file, "a strings file", problems);
  reader.integer("format", 1, 1, 1);
  const Json* tag = reader.required("language");
  const std::string language(reader.string("language"));
  const std::span<const JsonMember> entries = reader.object("strings");
  reader.refuse_unknown_keys();
  if (tag != nullptr && tag->is_string() && !is_language_tag(language)) {
    problems.push_back(error_at(*tag, "ui.bad_language",
                                concat({"'", language, "' is not the tag of a language"}),
                                "Write it like \"en\", \"ru\" or \"pt-BR\"."));
  }
  for (const JsonMember& entry : entries) check_string(entry, problems);
  if (!problems.empty()) return problems;
  Texts& texts = languages_[language];
  for (const JsonMember& entry : entries) texts.insert_or_assign(entry.key, entry.value);
  return {};
}

std::vector<std::string> Strings::languages() const {
  std::vector<std::string> tags;
  tags.reserve(languages_.size());
  for (const auto& [tag, texts] : languages_) tags.push_back(tag);
  return tags;
}

std::string Strings::nearest_language(std::string_view wanted) const {
  if (languages_.contains(wanted)) return std::string(wanted);
  for (const std::string_view base : {without_region(wanted), std::string_view("en")}) {
    for (const auto& [tag, texts] : languages_) {
      if (without_region(tag) == base) return tag;
    }
  }
  return languages_.empty() ? "en" : languages_.begin()->first;
}

const std::string* Strings::find(std::string_view language, std::string_view key,
                                 std::optional<double> count) const {
  const std::string last_resort = nearest_language("en");
  for (const std::string_view tag :
       {language, without_region(language), std::string_view(last_resort)}) {
    const auto texts = languages_.find(tag);
    if (texts == languages_.end()) continue;
    const auto entry = texts->second.find(key);
    if (entry == texts->second.end()) continue;
    const Json& forms = entry->second;
    if (forms.is_string()) return &forms.as_string();
    const Json* text = count == 0 ? forms.find("zero") : nullptr;
    if (text == nullptr && count) text = forms.find(plural_form(tag, *count));
    return &(text != nullptr ? *text : forms.at("other")).as_string();
  }
  return nullptr;
}

std::string Strings::suggest_key(std::string_view wrong) const {
  std::vector<std::string_view> keys;
  for (const auto& [tag, texts] : languages_) {
    for (const auto& [key, text] : texts) keys.emplace_back(key);
  }
  const std::string_view nearest = nearest_name(wrong, keys);
  return nearest.empty() ? "Add it to a .strings.json file."
                         : concat({"Did you mean '", nearest, "'?"});
}

std::string_view plural_form(std::string_view language, double count) {
  const auto among = [&](std::initializer_list<std::string_view> tags) {
    return std::ranges::count(tags, without_region(language)) > 0;
  };
  count = std::abs(count);
  if (count != std::floor(count) || among({"id", "ja", "ko", "th", "vi", "zh"})) return "other";
  if (count == 1) return "one";
  const double last_digit = std::fmod(count, 10);
  const bool teen = std::floor(std::fmod(count, 100) / 10) == 1;
  const bool few = last_digit >= 2 && last_digit <= 4 && !teen;
  const bool balkan = among({"bs", "hr", "sr"});
  if (balkan || among({"be", "ru", "uk"})) {
    if (last_digit == 1 && !teen) return "one";
    if (few) return "few";
    return balkan ? "other" : "many";
  }
  if (among({"pl"})) return few ? "few" : "many";
  if (among({"cs", "sk"}) && few && count < 5) return "few";
  return count == 0 && among({"fr", "hi", "pt"}) ? "one" : "other";
}

Result<std::string> fill_placeholders(std::string_view text, const PlaceholderFiller& fill) {
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t brace = rest.find_first_of("{}");
    result += rest.substr(0, brace);
    if (brace == std::string_view::npos) break;
    rest.remove_prefix(brace);
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      result += rest.front();
      rest.remove_prefix(2);
      continue;
    }
    const std::size_t end = rest.find('}');
    if (end == 0 || end == std::string_view::npos) {
      return failure(bad_placeholder(text, "a brace without its pair"));
    }
    const std::string_view inside = rest.substr(1, end - 1);
    const std::size_t colon = std::min(inside.find(':'), inside.size());
    Result<std::string> filled =
        fill(inside.substr(0, colon), inside.substr(std::min(colon + 1, inside.size())));
    if (!filled) return filled;
    result += *filled;
    rest.remove_prefix(end + 1);
  }
  return result;
}

Result<> check_placeholders(std::string_view text) {
  const auto check = [&](std::string_view name, std::string_view format) -> Result<std::string> {
    if (!format.empty() && std::ranges::count(placeholder_formats, format) == 0) {
      Diagnostic problem = bad_placeholder(text, concat({"the unknown format '", format, "'"}));
      problem.remedy = suggest_name(format, placeholder_formats);
      return failure(std::move(problem));
    }
    if (name.empty()) return std::string();
    return Expression::parse(name).map([](const Expression&) { return std::string(); });
  };
  return fill_placeholders(text, check).map([](const std::string&) {});
}

}  // namespace tw::ui
