#include "schema_walk.hpp"

#include <algorithm>
#include <array>

#include <tickwork/workspace/descriptions.hpp>
#include <tickwork/workspace/shape.hpp>

#include "schema_inside.hpp"

namespace tw::editing {
namespace {

/// In their order in a file. Other modules' members go where the gap is.
constexpr auto entity_members = std::to_array<std::string_view>(
    {"$schema",  "format",  "id",         "name",    "comment",    "prefab",  "position",
     "rotation", "scale",   "sprite",     "camera",  "footprint",  "sensor",  "",
     "mask",     "tags",    "installers", "values",  "behaviours", "process", "ends_with_process",
     "slots",    "proxies", "overrides",  "children"});

std::span<const Json> section_of(const Json* schema, std::string_view section) {
  const Json* entries = schema != nullptr ? schema->find(section) : nullptr;
  return entries != nullptr ? entries->items() : std::span<const Json>();
}

const Json* entry_in(const Json* schema, std::string_view section, std::string_view name) {
  for (const Json& entry : section_of(schema, section)) {
    if (entry.at("name").as_string() == name) return &entry;
  }
  return nullptr;
}

}  // namespace

void sort_members(Json& layer) {
  std::ranges::stable_sort(layer.members(), {}, [](const JsonMember& member) {
    const auto* known = std::ranges::find(entity_members, member.key);
    return known != entity_members.end() ? known : std::ranges::find(entity_members, "");
  });
}

void SchemaWalk::report(std::string_view code, TextPieces message, std::string remedy) {
  findings.push_back({path_,
                      {.code = std::string(code),
                       .message = concat({"in '", to_text(path_), "', ", concat(message)}),
                       .remedy = std::move(remedy)}});
}

void SchemaWalk::report(const Result<>& outcome) {
  if (!outcome) report(outcome.error().code, {outcome.error().message}, outcome.error().remedy);
}

bool SchemaWalk::expect(bool holds, const Json& json, std::string_view expected) {
  if (!holds)
    report("json.wrong_type", {"the value must be ", expected, ", but it is ", describe(json)});
  return holds;
}

const Json* SchemaWalk::listed(std::string_view section, std::string_view name) {
  if (const Json* entry = entry_in(schema_, section, name)) return entry;
  if (schema_ == nullptr) {
    report("authoring.no_schema", {"'", name, "' cannot be checked, as the game has no schema yet"},
           "It must compile once. The tool 'check' says why it does not.");
    return nullptr;
  }
  std::vector<std::string_view> names;
  if (section == "scene_members") {
    names.assign(entity_members.begin() + 2, entity_members.end());
    std::erase(names, "");
  }
  if (section == "keys" && declared_keys_ != nullptr) names = keys_of(*declared_keys_);
  for (const Json& entry : section_of(schema_, section)) {
    const std::string& known = entry.at("name").as_string();
    if (std::ranges::count(names, known) == 0) names.emplace_back(known);
  }
  report("authoring.unknown_name", {"'", name, "' is not one of the game's ", section},
         choose_from(name, names));
  return nullptr;
}

void SchemaWalk::entity(Json& layer, const std::string& process_type) {
  for (JsonMember& each : layer.members()) {
    const Inside inside(*this, each.key);
    member(each, process_type);
  }
}

void SchemaWalk::member(JsonMember& member, const std::string& process_type) {
  const std::string& key = member.key;
  Json& json = member.value;
  if (key == "id" || key == "comment" || key == "overrides" || key == "children" ||
      key == "format" || key == "$schema")
    return;
  if (key == "name" || key == "prefab") return name(json);
  if (key == "position" || key == "rotation" || key == "scale") return place(key, json);
  if (key == "mask") return value("list<string>", json);
  if (key == "ends_with_process") return value("bool", json);
  if (key == "slots") return value("map<name, Entity>", json);
  if (key == "tags") return tags(json);
  if (key == "process") return process(json, process_type);
  if (key == "installers" || key == "behaviours" || key == "proxies") return named(key, json);
  if (key == "values") return named("keys", json);
  const bool is_builtin =
      key == "sprite" || key == "camera" || key == "footprint" || key == "sensor";
  const Json* entry =
      is_builtin ? listed("builtin_keys", "tw:" + key) : listed("scene_members", key);
  if (entry == nullptr || json.is_null()) return;
  key == "sprite" ? sprite(json) : value(text_or(*entry, "type"), json);
}

void SchemaWalk::place(const std::string& key, Json& json) {
  const std::size_t count = json.items().size();
  const bool numbers = std::ranges::all_of(json.items(), &Json::is_number);
  if (key == "rotation") {
    expect(json.is_number() || (numbers && (count == 3 || count == 4)), json,
           "radians, or in 3D [pitch, yaw, roll] or a quaternion");
  } else {
    expect(numbers && (count == 2 || count == 3), json, "[x, y], or in 3D [x, y, z]");
  }
}

void SchemaWalk::sprite(Json& json) {
  Json fields = json;
  if (json.contains("frame") && json.at("frame").is_string()) fields.erase("frame");
  if (json.contains("clip") && json.at("clip").is_null()) fields.erase("clip");
  value("Sprite", fields);
}

void SchemaWalk::tags(Json& json) {
  const bool names = json.is_array() && std::ranges::all_of(json.items(), &Json::is_string);
  if (!expect(names, json, "a list of names")) return;
  for (const Json& tag : json.items()) {
    listed("tags",
           std::string_view(tag.as_string()).substr(tag.as_string().starts_with('-') ? 1 : 0));
  }
}

void SchemaWalk::process(Json& json, const std::string& inherited_type) {
  if (json.is_null() ||
      !expect(json.is_string() || json.is_object(), json, "a name, or {type, fields}"))
    return;
  const std::string type =
      json.is_string() ? json.as_string() : text_or(json, "type", inherited_type);
  if (type.empty())
    return report("scene.unknown_process", {"the process names no type"},
                  "Set process.type first.");
  const Json* entry = listed("processes", type);
  for (JsonMember& each : json.members()) {
    const Inside inside(*this, each.key);
    if (each.key == "type") {
      value("string", each.value);
    } else if (each.key != "fields") {
      report("json.unknown_key", {"a process has only 'type' and 'fields'"},
             concat({"Set process.fields.", each.key, "."}));
    } else if (entry != nullptr) {
      value(text_or(*entry, "type"), each.value);
    }
  }
}

std::string SchemaWalk::declared_type(const std::string& key) const {
  const Json* declared = declared_keys_ != nullptr ? declared_keys_->find(key) : nullptr;
  return declared != nullptr ? type_of_declared_key(*declared) : "";
}

void SchemaWalk::named(std::string_view section, Json& json) {
  const bool takes_list = section == "installers" || section == "behaviours";
  const bool is_list = json.is_array() && std::ranges::all_of(json.items(), &Json::is_string);
  if (!expect(json.is_object() || (takes_list && is_list), json, "an object")) return;
  for (const Json& item : json.items()) listed(section, item.as_string());
  for (JsonMember& each : json.members()) {
    const Inside inside(*this, each.key);
    if (const std::string type = section == "keys" ? declared_type(each.key) : ""; !type.empty()) {
      value(type, each.value);
      continue;
    }
    const Json* entry = listed(section == "proxies" ? "proxy_interfaces" : section, each.key);
    if (entry == nullptr || (each.value.is_null() && section != "keys")) continue;
    if (section != "proxies") {
      value(text_or(*entry, "type"), each.value);
    } else if (expect(each.value.is_string(), each.value, "a proxy's name")) {
      listed("proxies", each.value.as_string());
    }
  }
}

}  // namespace tw::editing
