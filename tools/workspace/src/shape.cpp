#include <algorithm>

#include <tickwork/core/fault.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

#include "mistake.hpp"

namespace tw {
namespace {

auto bad_argument(TextPieces message, std::string remedy = {}) {
  return failure(
      {.code = "authoring.bad_argument", .message = concat(message), .remedy = std::move(remedy)});
}

bool is_of_type(const Json& value, std::string_view type) {
  if (type == "integer") return value.fits_int64();
  if (type == "number") return value.is_number();
  if (type == "boolean") return value.is_bool();
  if (type == "string") return value.is_string();
  return type == "array" ? value.is_array() : value.is_object();
}

Result<> check_choice(const Json& value, const std::vector<std::string_view>& choices,
                      std::string_view what) {
  if (value.is_string() && std::ranges::count(choices, value.as_string()) > 0) return {};
  return bad_argument({"'", what, "' cannot be ", describe(value)},
                      editing::choose_from(value.is_string() ? value.as_string() : "", choices));
}

Result<> check_any_of(const Json& value, const Json& shapes, std::string_view what) {
  std::vector<std::string_view> names;
  const Json op = value.contains("op") ? value.at("op") : Json();
  for (const Json& shape : shapes.items()) {
    const Json& name = shape.at("properties").at("op").at("const");
    if (name == op) return check_shape(value, shape, what);
    names.emplace_back(name.as_string());
  }
  return check_choice(op, names, concat({what, ".op"}));
}

Result<> check_properties(const Json& value, const Json& shape, std::string_view what) {
  const Json* properties = shape.find("properties");
  const Json* others = shape.find("additionalProperties");
  for (const JsonMember& member : value.members()) {
    const Json* inner = properties != nullptr ? properties->find(member.key) : nullptr;
    if (inner == nullptr) inner = others;
    if (inner == nullptr) continue;
    if (*inner == Json(false)) {
      return bad_argument({"'", what, "' has no '", member.key, "'"},
                          editing::choose_from(member.key, editing::keys_of(*properties)));
    }
    const std::string path = what == "arguments" ? member.key : concat({what, ".", member.key});
    if (Result<> fits = check_shape(member.value, *inner, path); !fits) return fits;
  }
  const Json* required = shape.find("required");
  for (const Json& key : required != nullptr ? required->items() : std::span<const Json>()) {
    if (value.contains(key.as_string())) continue;
    return bad_argument({"'", what, "' needs '", key.as_string(), "'"},
                        text_or(properties->at(key.as_string()), "description"));
  }
  return {};
}

}  // namespace

Result<> check_shape(const Json& value, const Json& shape, std::string_view what) {
  const std::string type = text_or(shape, "type");
  if (!type.empty() && !is_of_type(value, type)) {
    return bad_argument(
        {"'", what, "' must be of the type ", type, ", but it is ", describe(value)},
        text_or(shape, "description"));
  }
  if (const Json* shapes = shape.find("anyOf")) return check_any_of(value, *shapes, what);
  if (const Json* choices = shape.find("enum")) {
    std::vector<std::string_view> names;
    for (const Json& choice : choices->items()) names.emplace_back(choice.as_string());
    return check_choice(value, names, what);
  }
  const std::int64_t least = integer_or(shape, "minimum", INT64_MIN);
  const std::int64_t most = integer_or(shape, "maximum", INT64_MAX);
  if (type == "integer" && (value.as_int64() < least || value.as_int64() > most)) {
    return bad_argument({"'", what, "' must be from ", least, " to ", most});
  }
  if (const Json* each = shape.find("items")) {
    for (std::size_t at = 0; at < value.size(); ++at) {
      if (Result<> fits = check_shape(value.at(at), *each, concat({what, "[", at, "]"})); !fits) {
        return fits;
      }
    }
  }
  return check_properties(value, shape, what);
}

Json json_literal(std::string_view text) {
  Result<Json> json = parse_json(text, "", {.max_size_bytes = SIZE_MAX, .max_depth = 512});
  TW_ASSERT(json.has_value(), json.error().message);
  return *std::move(json);
}

Json to_json(const Diagnostics& diagnostics) {
  JsonWriter writer;
  writer.begin_array();
  for (const Diagnostic& diagnostic : diagnostics) writer.value(diagnostic);
  return json_literal(writer.end_array().text());
}

std::string text_or(const Json& object, std::string_view key, std::string_view fallback) {
  const Json* value = object.find(key);
  return value != nullptr && value->is_string() ? value->as_string() : std::string(fallback);
}

std::int64_t integer_or(const Json& object, std::string_view key, std::int64_t fallback) {
  const Json* value = object.find(key);
  return value != nullptr && value->fits_int64() ? value->as_int64() : fallback;
}

bool flag_or(const Json& object, std::string_view key, bool fallback) {
  const Json* value = object.find(key);
  return value != nullptr && value->is_bool() ? value->as_bool() : fallback;
}

}  // namespace tw
