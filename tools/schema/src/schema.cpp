#include <algorithm>
#include <array>

#include <tickwork/math/sort.hpp>
#include <tickwork/process/process_type.hpp>
#include <tickwork/schema/schema.hpp>
#include <tickwork/state/catalogue.hpp>
#include <tickwork/state/json_form.hpp>

#include "type_table.hpp"

namespace tw {
namespace {

constexpr int schema_format = 1;

/// Listed even when empty, so that a script need not look before it reads.
constexpr std::array usual_sections = {"processes",  "messages",   "keys",    "tags",
                                       "behaviours", "installers", "commands"};

/// What a scene can give values for.
constexpr auto authored_categories = std::to_array<std::string_view>(
    {"scene_member", "builtin_key", "key", "installer", "behaviour", "process"});

std::string plural(std::string_view category) {
  if (category == "proxy") return "proxies";
  return concat({category, category.ends_with('s') ? "es" : "s"});
}

Json field_types(const Type& record, TypeTable& types) {
  Json fields = Json::object();
  for (const Field& field : record.fields) fields.set(field.name, types.name_of(field.type()));
  return fields;
}

/// A process's own description gives bare C++ names, such as "Vector", and fills no table.
void name_process_types(const ProcessType& process, TypeTable& types, Json& described) {
  if (described.contains("arguments")) {
    described.set("arguments", field_types(process.init_with_arguments->value(), types));
  }
  // In the description's order, which unlike the list's does not depend on linking.
  for (JsonMember& member : described.at("states").members()) {
    for (const auto* state = process.lists->states; state != nullptr; state = state->next) {
      if (state->item->name != member.key || state->item->fields == nullptr) continue;
      member.value.set("fields", field_types(state->item->fields(), types));
    }
  }
}

Json describe_entry(const CatalogueEntry& entry, TypeTable& types) {
  JsonTreeWriter writer;
  writer.begin_object();
  writer.key("name");
  writer.text(entry.name);
  if (entry.type != nullptr) {
    writer.key("type");
    writer.text(types.name_of(entry.type()));
  }
  if (entry.write_schema != nullptr) entry.write_schema(writer, entry);
  writer.end_object();
  Json described = writer.take();
  if (entry.category == Name("installer") && entry.type != nullptr) {
    described.set("defaults", default_value(entry.type()));
  }
  if (entry.type != nullptr && std::ranges::count(authored_categories, entry.category.text()) > 0) {
    types.add_defaults(entry.type());
  }
  if (entry.category == Name("process")) {
    name_process_types(*static_cast<const ProcessType*>(entry.details), types, described);
  }
  return described;
}

std::string schema_type(const DeclaredKey& key) {
  if (key.type == "int") return "int32";
  if (key.type == "ivec2") return "IVec2";
  if (key.type == "bool" || key.type == "float" || key.type == "name") return key.type;
  return static_cast<char>(key.type.front() - 'a' + 'A') + key.type.substr(1);
}

/// A declared key is in the catalogue only if some source file includes <project_keys.hpp>.
void add_declared_keys(const Content& content, Json& keys) {
  for (const DeclaredKey& key : content.keys()) {
    Json* entry = nullptr;
    for (Json& known : keys.items()) {
      if (known.at("name").as_string() == key.name.text()) entry = &known;
    }
    if (entry == nullptr) {
      entry =
          &keys.push_back(Json::object({{"name", key.name.text()}, {"type", schema_type(key)}}));
    }
    entry->set("declared_in", "project.json");
    if (!key.description.empty()) entry->set("description", key.description);
  }
  tw::sort(keys.items(), [](const Json& left, const Json& right) {
    return left.at("name").as_string() < right.at("name").as_string();
  });
}

}  // namespace

Json make_schema(const Content& content) {
  Json schema = Json::object({{"format", schema_format}, {"name", content.settings.name}});
  Json& actions = schema.set("actions", Json::array());
  for (const Action& action : content.actions()) {
    actions.push_back(
        Json::object({{"name", action.name.text()},
                      {"type", action.kind == ActionKind::axis ? "axis" : "button"}}));
  }
  for (const char* const section : usual_sections) schema.set(section, Json::array());

  TypeTable types;
  for (const CatalogueEntry* entry : list_catalogue()) {
    Json described = describe_entry(*entry, types);
    if (entry->category == Name("type")) continue;
    const std::string section = plural(entry->category.text());
    if (!schema.contains(section)) schema.set(section, Json::array());
    schema.at(section).push_back(std::move(described));
  }
  add_declared_keys(content, schema.at("keys"));
  schema.set("types", types.to_json());
  return schema;
}

}  // namespace tw
