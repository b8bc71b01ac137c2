#include "settings.hpp"

#include <algorithm>
#include <cctype>

#include <tickwork/core/text.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/json/json_writer.hpp>

#include "reflection.hpp"

namespace tw::slang {
namespace {

constexpr std::size_t max_variants = 64;

bool require_identifier(const JsonMember& member, std::string_view what, Diagnostics& problems) {
  const std::string& name = member.key;
  const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  if (!name.empty() && (name[0] < '0' || name[0] > '9') && std::ranges::all_of(name, fits)) {
    return true;
  }
  problems.push_back({.code = "shader.bad_name",
                      .message = concat({"'", name, "' cannot be the name of ", what}),
                      .remedy = "Use letters, digits and '_', and start with a letter.",
                      .place = member.place()});
  return false;
}

/// It must stay on the line of its `#define`.
Result<std::string> define_value(const Json& value) {
  if (value.is_bool()) return value.as_bool() ? "1" : "0";
  if (value.is_number()) return to_string(value);
  if (value.is_string()) {
    const std::string& text = value.as_string();
    const auto breaks_line = [](unsigned char letter) { return letter < ' ' || letter == '\\'; };
    if (std::ranges::none_of(text, breaks_line) && text.find("/*") == std::string::npos)
      return text;
  }
  return failure(wrong_type(value, "a define",
                            "a number, true, false, or a line of text with no '\\' or comment"));
}

Defines with_defines(Defines defines, std::span<const JsonMember> members, Diagnostics& problems) {
  for (const JsonMember& member : members) {
    if (!require_identifier(member, "a define", problems)) continue;
    if (Result<std::string> value = define_value(member.value)) {
      defines[member.key] = std::move(*value);
    } else {
      problems.push_back(value.error());
    }
  }
  return defines;
}

std::vector<Variant> read_variants(ObjectReader& reader, Diagnostics& problems) {
  const Defines common = with_defines({}, reader.object("defines"), problems);
  std::vector<Variant> variants = {{.defines = common}};
  for (const JsonMember& member : reader.object("variants")) {
    if (variants.size() > max_variants) {
      problems.push_back({.code = "shader.too_many_variants",
                          .message = concat({"a shader may have ", max_variants, " variants"}),
                          .remedy = "Choose between the rest with a uniform.",
                          .place = member.place()});
      break;
    }
    if (!member.value.is_object()) {
      problems.push_back(wrong_type(member.value, member.key, "an object of defines"));
    } else if (require_identifier(member, "a variant", problems)) {
      variants.push_back({member.key, with_defines(common, member.value.members(), problems)});
    }
  }
  return variants;
}

}  // namespace

Settings read_settings(Import& import) {
  Diagnostics& problems = import.problems();
  ObjectReader reader(import.settings(), "a shader's settings", problems);
  Settings settings{.variants = read_variants(reader, problems)};
  for (const JsonMember& member : reader.object("entry_points")) {
    const Result<std::size_t> stage = read_choice(member.value, member.key, stage_names);
    if (!stage) {
      problems.push_back(stage.error());
    } else if (require_identifier(member, "an entry point", problems)) {
      settings.entry_points.push_back({member.key, std::string(stage_names.at(*stage))});
    }
  }
  for (const Json& item : reader.array("include_folders")) {
    if (const Result<std::string_view> folder = read_string(item, "include_folders")) {
      settings.include_folders.emplace_back(*folder);
    } else {
      problems.push_back(folder.error());
    }
  }
  reader.refuse_unknown_keys();
  return settings;
}

}  // namespace tw::slang
