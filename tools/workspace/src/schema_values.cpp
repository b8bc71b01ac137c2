#include <algorithm>

#include <tickwork/json/json_reader.hpp>
#include <tickwork/workspace/descriptions.hpp>
#include <tickwork/workspace/shape.hpp>

#include "schema_inside.hpp"

namespace tw::editing {
namespace {

/// 0 for a type that is no list of numbers.
std::size_t number_count(std::string_view type) {
  if (type == "Vec2" || type == "IVec2") return 2;
  if (type == "Vec3") return 3;
  return type == "Rect" || type == "Quat" ? 4 : 0;
}

bool is_color(const Json& json) {
  if (json.is_array()) {
    return (json.size() == 3 || json.size() == 4) &&
           std::ranges::all_of(json.items(), &Json::is_number);
  }
  const std::string_view text = json.is_string() ? std::string_view(json.as_string()) : "";
  return (text.size() == 7 || text.size() == 9) && text[0] == '#' &&
         text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

/// For "int8" to "uint64". Empty if the value fits.
std::string integer_wanted(std::string_view type, const Json& json) {
  const bool is_signed = type.starts_with('i');
  const int bits = std::stoi(std::string(type.substr(is_signed ? 3 : 4)));
  const std::uint64_t most = UINT64_MAX >> (64 - bits + (is_signed ? 1 : 0));
  const std::int64_t least = is_signed ? -static_cast<std::int64_t>(most) - 1 : 0;
  const bool fits =
      json.fits_uint64() ? json.as_uint64() <= most : json.fits_int64() && json.as_int64() >= least;
  return fits ? "" : concat({"a whole number from ", least, " to ", most});
}

bool is_integer_type(std::string_view type) {
  if (type.starts_with('u')) type.remove_prefix(1);
  return type == "int8" || type == "int16" || type == "int32" || type == "int64";
}

}  // namespace

void SchemaWalk::name(Json& json) {
  if (!expect(json.is_string(), json, "text") || !on_asset || json.as_string().empty()) return;
  const std::string_view kind = asset_kind_at(to_text(path_));
  if (!kind.empty()) report(on_asset(kind, json.as_string()));
}

void SchemaWalk::value(std::string_view type, Json& json) {
  if (const std::size_t open = type.find('<'); open != std::string_view::npos) {
    container(type.substr(0, open), type.substr(open + 1, type.size() - open - 2), json);
  } else if (type == "bool") {
    expect(json.is_bool(), json, "true or false");
  } else if (is_integer_type(type)) {
    const std::string wanted = integer_wanted(type, json);
    expect(wanted.empty(), json, wanted);
  } else if (type == "float" || type == "double") {
    expect(read_double(json, "").has_value(), json, "a number");
  } else if (type == "string" || type == "name") {
    name(json);
  } else if (type == "Color") {
    expect(is_color(json), json, "\"#rrggbb\", or [r, g, b] from 0 to 1");
  } else if (type == "Mask") {
    value("list<string>", json);
  } else if (type == "Cooldown" && !json.is_object()) {
    value("int32", json);
  } else if (type == "Entity") {
    if (json.is_null() || !expect(json.is_string(), json, "an entity's ID, or null")) return;
    if (on_entity) report(on_entity(json));
  } else if (const std::size_t count = number_count(type); count > 0) {
    const auto fits = type == "IVec2" ? &Json::fits_int64 : &Json::is_number;
    expect(json.items().size() == count && std::ranges::all_of(json.items(), fits), json,
           concat({"a list of ", count, type == "IVec2" ? " whole numbers" : " numbers"}));
  } else if (const Json* described =
                 schema_ != nullptr ? schema_->at("types").find(type) : nullptr) {
    if (described->contains("fields")) return record(*described, json);
    const Json& values = described->at("values");
    if (json.is_integer() || (json.is_string() && values.contains(json.as_string()))) return;
    report("authoring.unknown_name", {describe(json), " is not a ", type},
           choose_from(json.is_string() ? json.as_string() : "", keys_of(values)));
  }
}

void SchemaWalk::container(std::string_view name, std::string_view inner_type, Json& json) {
  if (name == "list") {
    if (!expect(json.is_array(), json, "a list")) return;
    for (std::size_t at = 0; at < json.size(); ++at) {
      const Inside inside(*this, at);
      value(inner_type, json.at(at));
    }
  } else if (name == "map") {
    const std::size_t comma = inner_type.find(", ");
    const std::string_view key_type = inner_type.substr(0, comma);
    const bool by_text = key_type == "name" || key_type == "string";
    if (!expect(by_text ? json.is_object() : json.is_array(), json,
                by_text ? "an object" : "a list of [key, value]"))
      return;
    for (JsonMember& each : json.members()) {
      const Inside inside(*this, each.key);
      value(inner_type.substr(comma + 2), each.value);
    }
    for (Json& pair : json.items()) {
      if (!expect(pair.items().size() == 2, pair, "[key, value]")) continue;
      value(key_type, pair.at(0));
      value(inner_type.substr(comma + 2), pair.at(1));
    }
  } else if ((name == "optional" && !json.is_null()) || name == "Variable" ||
             name.starts_with("Reactive")) {
    value(inner_type, json);
  }
}

void SchemaWalk::record(const Json& description, Json& json) {
  if (!expect(json.is_object(), json, "an object")) return;
  const std::span<const Json> fields = description.at("fields").items();
  std::vector<std::string_view> names;
  for (const Json& field : fields) names.emplace_back(field.at("name").as_string());
  for (JsonMember& each : json.members()) {
    const Inside inside(*this, each.key);
    if (const auto known = std::ranges::find(names, each.key); known != names.end()) {
      value(fields[known - names.begin()].at("type").as_string(), each.value);
    } else {
      report("state.unknown_field", {"there is no field '", each.key, "'"},
             choose_from(each.key, names));
    }
  }
}

}  // namespace tw::editing
