#include <set>

#include "service.hpp"

namespace tw::authoring {
namespace {

/// What a scene can use. The rest of the schema describes a running world.
constexpr std::string_view scene_sections[] = {"scene_members",    "processes", "installers",
                                               "behaviours",       "keys",      "tags",
                                               "proxy_interfaces", "proxies",   "actions"};

Json entries_of(const Json& schema, std::string_view section) {
  Json entries = schema.contains(section) ? schema.at(section) : Json::array();
  if (section != "scene_members" || !schema.contains("builtin_keys")) return entries;
  for (const Json& key : schema.at("builtin_keys").items()) {
    const std::string name = text_or(key, "name").substr(3);
    if (name == "sprite" || name == "camera" || name == "footprint" || name == "sensor") {
      entries.push_back(key).set("name", name);
    }
  }
  return entries;
}

/// Adds the types that a type's name mentions, and those that their fields do.
void add_types(const Json& all, std::string_view mention, Json& found) {
  while (!mention.empty()) {
    const std::string_view word = mention.substr(0, mention.find_first_of("<>, "));
    mention.remove_prefix(std::min(mention.size(), word.size() + 1));
    if (!all.contains(word) || found.contains(word)) continue;
    const Json& type = all.at(word);
    found.set(word, type);
    if (!type.contains("fields")) continue;
    for (const Json& field : type.at("fields").items())
      add_types(all, text_or(field, "type"), found);
  }
}

Json describe_names(const Json& schema, const Json& wanted) {
  Json entries = Json::array();
  Json types = Json::object();
  for (const Json& name : wanted.items()) {
    std::set<std::string> known;
    for (const std::string_view section : scene_sections) {
      Json listed = entries_of(schema, section);
      for (Json& entry : listed.items()) {
        known.insert(text_or(entry, "name"));
        if (!(entry.at("name") == name)) continue;
        entry.set("section", section);
        add_types(schema.at("types"), text_or(entry, "type"), types);
        entries.push_back(entry);
      }
    }
    if (known.contains(name.as_string())) continue;
    return failed({.code = "authoring.unknown_name",
                   .message = concat({"the schema has no '", name.as_string(), "'"}),
                   .remedy = suggest_name(name.as_string(), std::vector<std::string_view>(
                                                                known.begin(), known.end()))});
  }
  return Json::object({{"ok", true}, {"entries", entries}, {"types", types}});
}

}  // namespace

Json describe_project(Service& service, const AuthoringCall& /*call*/) {
  const std::lock_guard guard(service.mutex);
  const std::shared_ptr<Task> schema_job = service.refresh_schema();
  Json result = reply(service.workspace.status());
  const Result<Json> settings = service.workspace.read("project.json", "");
  result.set("settings", settings ? settings->at("value") : Json());
  if (!settings) result.set("diagnostics", to_json(Diagnostics{settings.error()}));
  Json counts = Json::object();
  const Json assets = service.workspace.assets();
  for (const Json& asset : assets.items())
    counts.set(text_or(asset, "kind"), integer_or(counts, text_or(asset, "kind"), 0) + 1);
  result.set("asset_counts", std::move(counts));
  result.set("playing", service.play != nullptr && !service.play->ended());
  if (schema_job != nullptr) result.set("schema_state", schema_job->wait({}, 0).at("state"));
  return result;
}

Json describe_schema(Service& service, const AuthoringCall& call) {
  std::unique_lock guard(service.mutex);
  const std::shared_ptr<Task> job = service.refresh_schema();
  guard.unlock();
  if (job == nullptr)
    return failed({.code = "project.missing",
                   .message = "there is no project.json",
                   .remedy = "Create it with edit."});
  Json outcome = job->wait(call, default_wait_seconds);
  guard.lock();
  const Json* schema = service.workspace.schema();
  if (schema == nullptr) return outcome;
  Json result = Json::object({{"ok", true}});
  if (flag_or(call.arguments, "whole")) {
    result.set("schema", *schema);
  } else if (const Json* names = call.arguments.find("names")) {
    result = describe_names(*schema, *names);
  } else {
    Json& sections = result.set("sections", Json::object());
    for (const std::string_view section : scene_sections) {
      Json& listed = sections.set(section, Json::array());
      const Json entries = entries_of(*schema, section);
      for (const Json& entry : entries.items()) listed.push_back(entry.at("name"));
    }
  }
  result.set("is_current", text_or(outcome, "state") == "succeeded");
  if (!flag_or(outcome, "ok") && !result.contains("diagnostics"))
    result.set("diagnostics", outcome.at("diagnostics"));
  return result;
}

Json list_project_assets(Service& service, const AuthoringCall& call) {
  const std::lock_guard guard(service.mutex);
  const Json assets = service.workspace.assets();
  const std::string kind = text_or(call.arguments, "kind");
  Json rows = Json::array();
  for (const Json& asset : assets.items()) {
    if (text_or(asset, "path").find(text_or(call.arguments, "text")) != std::string::npos &&
        (kind.empty() || text_or(asset, "kind") == kind)) {
      rows.push_back(asset);
    }
  }
  return reply(page_of(rows, "assets", call.arguments));
}

Json read_logs(Service& service, const AuthoringCall& call) {
  const Json& given = call.arguments;
  return reply(service.logs.read(
      text_or(given, "source"),
      {integer_or(given, "first", -1), static_cast<std::size_t>(integer_or(given, "count", 50)),
       text_or(given, "text"), integer_or(given, "wait_seconds", 0)},
      call.cancel));
}

}  // namespace tw::authoring
