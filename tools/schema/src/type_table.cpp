#include "type_table.hpp"

#include <cstddef>
#include <vector>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/state/json_form.hpp>

namespace tw {
namespace {

Json describe_enumeration(const Type& type) {
  Json values = Json::object();
  for (int value = 0; value < named_enumerator_limit; ++value) {
    const std::string_view name = enumerator_name(type, value);
    if (!name.empty()) values.set(name, value);
  }
  return Json::object({{"kind", "enum"}, {"values", values}});
}

}  // namespace

Json default_value(const Type& type) {
  if (type.construct == nullptr) return {};
  std::vector<std::max_align_t> storage((type.size_bytes / sizeof(std::max_align_t)) + 1);
  try {
    type.construct(storage.data());
    Json value = to_json(type, storage.data());
    type.destroy(storage.data());
    return value;
  } catch (const Fault&) {
    return {};
  }
}

std::string TypeTable::name_of(const Type& type) {
  switch (type.kind) {
    case TypeKind::boolean:
      return "bool";
    case TypeKind::signed_integer:
      return concat({"int", type.size_bytes * 8});
    case TypeKind::unsigned_integer:
      return concat({"uint", type.size_bytes * 8});
    case TypeKind::real:
      return type.size_bytes == sizeof(float) ? "float" : "double";
    case TypeKind::text:
      return "string";
    case TypeKind::name:
      return "name";
    case TypeKind::list:
      return name_with_arguments("list", type);
    case TypeKind::optional:
      return name_with_arguments("optional", type);
    case TypeKind::map:
      return name_with_arguments("map", type);
    case TypeKind::wrapper:
      return name_of(type.element());
    case TypeKind::custom:
      // A reactive value is known by what it holds.
      for (const Field& field : type.fields) {
        if (field.name != "value" && field.name != "items") continue;
        return concat({type.name, "<", name_of(field.type()), ">"});
      }
      return name_with_arguments(type.name, type);
    case TypeKind::enumeration:
    case TypeKind::record:
      break;
  }
  const auto known = names_.find(&type);
  return known != names_.end() ? known->second : add(type);
}

std::string TypeTable::name_with_arguments(std::string_view name, const Type& type) {
  if (type.element == nullptr) return std::string(name);
  const std::string key = type.key != nullptr ? name_of(type.key()) + ", " : "";
  return concat({name, "<", key, name_of(type.element()), ">"});
}

std::string TypeTable::add(const Type& type) {
  // Names carry no namespace or template argument, so two types may share one.
  std::string name(type.name);
  for (int count = 2; entries_.contains(name); ++count) name = concat({type.name, "#", count});
  // Entered before it is described, because it may contain itself.
  names_[&type] = name;
  Json& entry = entries_[name];
  entry = type.kind == TypeKind::record ? describe_record(type) : describe_enumeration(type);
  return name;
}

Json TypeTable::describe_record(const Type& type) {
  Json record = Json::object({{"kind", "record"}});
  if (type.extends != nullptr) record.set("extends", name_of(type.extends()));
  Json fields = Json::array();
  for (const Field& field : type.fields) {
    Json& entry =
        fields.push_back(Json::object({{"name", field.name}, {"type", name_of(field.type())}}));
    if (field.use == FieldUse::cosmetic) entry.set("cosmetic", true);
    if (field.use == FieldUse::unverified) entry.set("unverified", true);
  }
  record.set("fields", std::move(fields));
  return record;
}

void TypeTable::add_defaults(const Type& type) {
  if (!defaulted_.insert(&type).second) return;
  if (type.element != nullptr) add_defaults(type.element());
  if (type.kind != TypeKind::record) return;
  if (Json value = default_value(type); !value.is_null()) {
    entries_.at(name_of(type)).set("defaults", std::move(value));
  }
  for (const Field& field : type.fields) add_defaults(field.type());
}

Json TypeTable::to_json() const {
  Json table = Json::object();
  for (const auto& [name, entry] : entries_) table.append({name, entry});
  return table;
}

}  // namespace tw
