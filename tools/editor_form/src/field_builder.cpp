#include "field_builder.hpp"

#include <algorithm>
#include <cmath>

#include <tickwork/core/text.hpp>
#include <tickwork/workspace/descriptions.hpp>
#include <tickwork/workspace/shape.hpp>

#include "engine_hints.hpp"

namespace tw::editor {
namespace {

/// The rest of a longer list is kept, but gets no controls.
constexpr std::size_t max_shown_items = 100;

struct GenericType {
  std::string_view name;
  std::string_view inside;
};

/// "list<Vec2>" is "list" and "Vec2". A reactive value is written as what it holds.
GenericType split_type(std::string_view type) {
  const std::size_t open = type.find('<');
  if (open == std::string_view::npos) return {type, ""};
  const GenericType split{type.substr(0, open), type.substr(open + 1, type.size() - open - 2)};
  const bool is_reactive = split.name == "Variable" || split.name.starts_with("Reactive");
  return is_reactive ? split_type(split.inside) : split;
}

/// Any other map is written as a list of pairs.
bool is_map_of_names(const GenericType& type) {
  return type.name == "map" &&
         (type.inside.starts_with("name, ") || type.inside.starts_with("string, "));
}

std::size_t count_of_numbers(std::string_view type) {
  if (type == "Vec2" || type == "IVec2") return 2;
  if (type == "Vec3") return 3;
  return type == "Rect" || type == "Quat" ? 4 : 0;
}

/// 0 for a type that is no integer.
int integer_bits(std::string_view type) {
  if (type == "Cooldown") return 32;
  if (type.starts_with('u')) type.remove_prefix(1);
  for (const int bits : {8, 16, 32, 64}) {
    if (type == concat({"int", bits})) return bits;
  }
  return 0;
}

bool holds_only(const Json& list, bool (Json::*test)() const) {
  return list.is_array() && std::ranges::all_of(list.items(), test);
}

std::string_view guess_type(const Json& value) {
  if (value.is_bool()) return "bool";
  if (value.is_number()) return "double";
  if (value.is_string()) {
    const std::string& text = value.as_string();
    return text.starts_with('#') && (text.size() == 7 || text.size() == 9) ? "Color" : "string";
  }
  if (value.is_object()) return "map<string, any>";
  return value.is_array() && value.size() > 0 ? "list<any>" : "json";
}

bool fits_kind(const FormField& field) {
  const Json& value = field.value;
  switch (field.kind) {
    case FieldKind::flag:
      return value.is_bool();
    case FieldKind::integer:
      return value.fits_int64() && std::abs(value.as_double()) < 0x1p53;
    case FieldKind::number:
      return value.is_number();
    case FieldKind::numbers:
      return holds_only(value, &Json::is_number) && value.size() == count_of_numbers(field.type);
    case FieldKind::color:
      return value.is_string() ||
             (holds_only(value, &Json::is_number) && (value.size() == 3 || value.size() == 4));
    case FieldKind::text:
    case FieldKind::choice:
    case FieldKind::asset:
      return value.is_string();
    case FieldKind::entity:
      return value.is_string() || value.is_null();
    case FieldKind::names:
      return holds_only(value, &Json::is_string);
    case FieldKind::list:
      return value.is_array();
    case FieldKind::record:
    case FieldKind::map:
      return value.is_object();
    default:
      return true;
  }
}

/// `json` for a type that has parts, or is not known here.
FieldKind plain_kind(std::string_view type) {
  if (type == "bool") return FieldKind::flag;
  if (integer_bits(type) > 0) return FieldKind::integer;
  if (type == "float" || type == "double") return FieldKind::number;
  if (type == "string" || type == "name") return FieldKind::text;
  if (type == "Color") return FieldKind::color;
  if (type == "Entity") return FieldKind::entity;
  if (type == "Mask") return FieldKind::names;
  return count_of_numbers(type) > 0 ? FieldKind::numbers : FieldKind::json;
}

void limit_to_type(FormField& field) {
  const int bits = integer_bits(field.type);
  if (bits == 0) return;
  const bool is_signed = !field.type.starts_with('u');
  field.maximum = std::min(field.maximum, std::ldexp(1.0, bits - (is_signed ? 1 : 0)) - 1);
  field.minimum = std::max(field.minimum, is_signed ? -std::ldexp(1.0, bits - 1) : 0.0);
}

/// An item has no override of its own: its list is replaced as a whole.
void take_origin(FormField& field, FieldOrigin origin) {
  if (field.origin != FieldOrigin::unset) field.origin = origin;
  for (FormField& child : field.children) take_origin(child, origin);
}

}  // namespace

ValueLayers ValueLayers::member(std::string_view key) const {
  const auto inside = [&](const Json* json) { return json != nullptr ? json->find(key) : nullptr; };
  return {inside(own), inside(effective), inside(preset)};
}

FormField FieldBuilder::start(FieldKind kind, std::string_view parent_path, std::string_view key,
                              const ValueLayers& layers) const {
  FormField field;
  field.kind = kind;
  field.key = key;
  field.label = label_of(key);
  field.path = key.empty() ? std::string(parent_path) : path_with(std::string(parent_path), key);
  if (const Json* shown = layers.written() != nullptr ? layers.written() : layers.preset) {
    field.value = *shown;
  }
  if (layers.own != nullptr) {
    field.origin = is_instance_ ? FieldOrigin::overriding : FieldOrigin::own;
  } else if (layers.effective != nullptr) {
    field.origin = FieldOrigin::inherited;
  }
  return field;
}

FormField FieldBuilder::build(std::string_view parent_path, std::string_view key,
                              std::string_view type, const ValueLayers& layers,
                              const Json& description) const {
  FormField field = start(FieldKind::json, parent_path, key, layers);
  field.help = text_or(description, "help");
  field.asset_kind = text_or(description, "asset", editing::asset_kind_at(field.path));
  field.is_required = is_required_asset(field.path);
  field.is_angle = flag_or(description, "angle") || is_engine_angle(field.path);
  if (const Json* least = description.find("min")) field.minimum = least->as_double();
  if (const Json* most = description.find("max")) field.maximum = most->as_double();
  fill(field, type, layers);
  return field;
}

void FieldBuilder::fill(FormField& field, std::string_view type, const ValueLayers& layers) const {
  const GenericType split = split_type(type == "any" ? guess_type(field.value) : type);
  if (split.name == "optional") {
    field.blank = blank_of(split.inside);
    field.kind = FieldKind::absent;
    if (field.value.is_null()) return;
    field.is_removable = true;
    return fill(field, split.inside, layers);
  }
  field.type = split.inside.empty() ? split.name : concat({split.name, "<", split.inside, ">"});
  if (field.value.is_null() && field.origin == FieldOrigin::unset)
    field.value = blank_of(field.type);
  const Json* described = types_.find(split.name);
  if (described != nullptr && described->contains("is")) {
    return fill(field, described->at("is").as_string(), layers);
  }
  field.kind = plain_kind(split.name);
  if (split.name == "list") field.kind = FieldKind::list;
  if (is_map_of_names(split)) field.kind = FieldKind::map;
  if (described != nullptr && field.kind == FieldKind::json) {
    field.kind = described->contains("fields") ? FieldKind::record : FieldKind::choice;
  }
  if (field.kind == FieldKind::text && field.value.is_null()) field.value = "";
  if (field.kind == FieldKind::text && !field.asset_kind.empty()) field.kind = FieldKind::asset;
  if (!fits_kind(field)) field.kind = FieldKind::json;
  if (field.kind == FieldKind::integer && is_layer_mask(field.path)) field.kind = FieldKind::layers;

  field.is_whole = split.name == "IVec2";
  limit_to_type(field);
  if (field.kind == FieldKind::names) field.choices = usual_mask_flags();
  if (field.kind == FieldKind::record) fill_record(field, *described, layers);
  if (field.kind == FieldKind::list) fill_list(field, split.inside);
  if (field.kind == FieldKind::map) {
    fill_map(field, split.inside.substr(split.inside.find(", ") + 2), layers);
  }
  if (field.kind != FieldKind::choice) return;
  for (const JsonMember& each : described->at("values").members())
    field.choices.push_back(each.key);
}

void FieldBuilder::fill_record(FormField& field, const Json& record, ValueLayers layers) const {
  if (layers.preset == nullptr || !layers.preset->is_object())
    layers.preset = record.find("defaults");
  const std::span<const Json> described = record.at("fields").items();
  const std::string kind = text_or(field.value, "kind", "box");
  for (const Json& each : described) {
    const std::string& key = each.at("name").as_string();
    const ValueLayers inside = layers.member(key);
    const bool is_idle =
        is_running_state(field.path, key) || is_unused_by_shape(field.path, kind, key);
    if (flag_or(each, "hidden") || (is_idle && inside.written() == nullptr)) continue;
    field.children.push_back(build(field.path, key, each.at("type").as_string(), inside, each));
  }
  if (layers.written() == nullptr) return;
  for (const JsonMember& written : layers.written()->members()) {
    const auto names_it = [&](const Json& each) { return each.at("name") == Json(written.key); };
    if (std::ranges::any_of(described, names_it)) continue;
    const ValueLayers inside = layers.member(written.key);
    FormField& extra = field.children.emplace_back(
        flag_or(record, "open") ? build(field.path, written.key, "any", inside)
                                : start(FieldKind::unknown, field.path, written.key, inside));
    extra.is_removable = inside.own != nullptr;
  }
}

void FieldBuilder::fill_list(FormField& field, std::string_view item_type) const {
  const std::span<const Json> items = field.value.items();
  field.blank = item_type == "any" && !items.empty() ? items.back() : blank_of(item_type);
  for (std::size_t at = 0; at < std::min(items.size(), max_shown_items); ++at) {
    FormField& item = field.children.emplace_back(
        build(concat({field.path, "[", at, "]"}), "", item_type, {.own = &items[at]}));
    item.label = concat({at});
    item.is_removable = true;
    take_origin(item, field.origin);
  }
}

void FieldBuilder::fill_map(FormField& field, std::string_view value_type,
                            const ValueLayers& layers) const {
  const std::span<const JsonMember> members = field.value.members();
  field.blank =
      value_type == "any" && !members.empty() ? members.back().value : blank_of(value_type);
  for (const JsonMember& each : members.first(std::min(members.size(), max_shown_items))) {
    if (each.key.empty()) continue;
    const ValueLayers inside = layers.member(each.key);
    FormField& entry = field.children.emplace_back(build(field.path, each.key, value_type, inside));
    entry.label = each.key;
    entry.is_removable = inside.own != nullptr;
  }
}

Json FieldBuilder::blank_of(std::string_view type) const {
  const GenericType split = split_type(type);
  if (split.name == "optional") return {};
  if (split.name == "list") return Json::array();
  if (split.name == "map") return is_map_of_names(split) ? Json::object() : Json::array();
  switch (plain_kind(split.name)) {
    case FieldKind::flag:
      return false;
    case FieldKind::integer:
    case FieldKind::number:
      return 0;
    case FieldKind::text:
      return "";
    case FieldKind::color:
      return "#ffffff";
    case FieldKind::names:
      return Json::array();
    case FieldKind::numbers: {
      Json numbers = Json::array();
      while (numbers.size() < count_of_numbers(split.name)) numbers.push_back(0);
      if (split.name == "Quat") numbers.at(3) = 1;
      return numbers;
    }
    default:
      break;
  }
  const Json* described = types_.find(split.name);
  if (described == nullptr) return split.name == "any" ? Json(0) : Json();
  if (const Json* starter = described->find("blank")) return *starter;
  const Json* values = described->find("values");
  if (values == nullptr) return Json::object();
  return values->size() > 0 ? Json(values->members().front().key) : Json(0);
}

}  // namespace tw::editor
