#include <algorithm>

#include <tickwork/files/path.hpp>
#include <tickwork/project/common_values.hpp>

#include "settings_file.hpp"

namespace tw {
namespace {

std::string tidy_path(std::string_view typed) {
  std::string path(typed);
  std::ranges::replace(path, '\\', '/');
  return normal_path("./" + path);
}

std::vector<NamePattern> read_patterns(ObjectReader& owner, std::string_view key,
                                       Diagnostics& problems) {
  std::vector<NamePattern> patterns;
  for (const Json& entry : owner.array(key)) {
    if (const auto name = report(read_name(entry, key), problems)) {
      patterns.push_back({tidy_path(name->text()), entry.place()});
    }
  }
  return patterns;
}

void read_roots(const Json& content, ContentRules& rules, Diagnostics& problems) {
  ObjectReader reader(content, "'content'", problems);
  rules.lists_scenes = content.contains("scenes");
  rules.scenes = read_patterns(reader, "scenes", problems);
  rules.preload = read_patterns(reader, "preload", problems);
  rules.variants = read_patterns(reader, "variants", problems);
  if (const Json* sets = reader.optional("sets")) {
    ObjectReader set_reader(*sets, "'sets'", problems);
    for (const JsonMember& set : sets->members()) {
      rules.sets.push_back({set.key, read_patterns(set_reader, set.key, problems)});
    }
  }
  rules.include = read_patterns(reader, "include", problems);
  rules.exclude = read_patterns(reader, "exclude", problems);
  rules.names_in_code = reader.boolean("names_in_code", rules.names_in_code);
  reader.refuse_unknown_keys();
}

}  // namespace

ContentRules read_content_rules(ObjectReader& project, Diagnostics& problems) {
  ContentRules rules;
  for (NamePattern& path : read_patterns(project, "ignore", problems)) {
    rules.ignored.push_back(std::move(path.text));
  }
  if (const Json* content = project.optional("content")) read_roots(*content, rules, problems);
  for (const JsonMember& entry : project.object("import")) {
    if (entry.value.is_object()) {
      rules.import_settings.emplace_back(entry).key = tidy_path(entry.key);
    } else {
      problems.push_back(wrong_type(entry.value, entry.key, "an object of import settings"));
    }
  }
  return rules;
}

}  // namespace tw
