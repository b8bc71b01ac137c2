#include "spelling.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>

#include <tickwork/core/text.hpp>

namespace tw::definitions {
namespace {

const std::map<std::string_view, std::string_view>& built_in_types() {
  static const std::map<std::string_view, std::string_view> types = {
      {"bool", "boolean"},     {"float", "number"},      {"double", "number"},
      {"string", "string"},    {"name", "string"},       {"Vec2", "tw.Vec2"},
      {"IVec2", "tw.Vec2"},    {"Vec3", "tw.Vec3"},      {"Quat", "tw.Quat"},
      {"Color", "tw.Color"},   {"Rect", "tw.Rect"},      {"Mask", "tw.Mask"},
      {"Entity", "tw.Entity"}, {"Handle", "tw.Process"}, {"ProcessHandle", "tw.Process"},
      {"int8", "integer"},     {"int16", "integer"},     {"int32", "integer"},
      {"int64", "integer"},    {"uint8", "integer"},     {"uint16", "integer"},
      {"uint32", "integer"},   {"uint64", "integer"}};
  return types;
}

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

bool is_identifier(std::string_view name) {
  return !name.empty() && std::isdigit(static_cast<unsigned char>(name.front())) == 0 &&
         std::ranges::all_of(name, is_name_letter);
}

}  // namespace

std::string class_name(std::string_view name) {
  std::string spelt(name);
  std::ranges::replace_if(spelt, std::not_fn(is_name_letter), '_');
  return is_identifier(spelt) ? spelt : "_" + spelt;
}

std::string field_name(std::string_view name) {
  // Before a field's name, these would be taken for who may see it.
  const bool is_scope =
      name == "public" || name == "private" || name == "protected" || name == "package";
  return is_identifier(name) && !is_scope ? std::string(name) : concat({"[", quoted(name), "]"});
}

std::string quoted(std::string_view text) {
  std::string spelt = "\"";
  for (const char letter : one_line(text)) {
    if (letter == '"' || letter == '\\') spelt += '\\';
    spelt += letter;
  }
  return spelt + '"';
}

std::string one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
  return line;
}

bool is_built_in(std::string_view schema_type) { return built_in_types().contains(schema_type); }

std::string type_name(std::string_view schema_type, const Json& types) {
  const std::size_t open = schema_type.find('<');
  const std::string_view outer = schema_type.substr(0, open);
  if (is_built_in(outer)) return std::string(built_in_types().at(outer));
  if (open == std::string_view::npos || !schema_type.ends_with('>')) {
    return types.contains(schema_type) ? class_name(schema_type) : "any";
  }
  const std::string_view inner = schema_type.substr(open + 1, schema_type.size() - open - 2);
  // A key is never itself a container, so the first comma ends it.
  if (const std::size_t comma = inner.find(", "); comma < inner.find('<')) {
    return concat({"table<", type_name(inner.substr(0, comma), types), ", ",
                   type_name(inner.substr(comma + 2), types), ">"});
  }
  std::string item = type_name(inner, types);
  if (outer == "optional") return item + "?";
  if (outer != "list" && outer != "TrackedList") return item;
  return item.ends_with('?') ? concat({"(", item, ")[]"}) : item + "[]";
}

}  // namespace tw::definitions
