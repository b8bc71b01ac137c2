#include <algorithm>

#include <tickwork/entity/entity.hpp>
#include <tickwork/json/json.hpp>

#include "functions.hpp"
#include "tuples.hpp"

namespace tw::lua {
namespace {

/// A type may contain itself.
constexpr int max_spelling_depth = 4;

std::string spelling_of(const Type& type, bool is_parameter, int depth = 0);

std::string spelling_of_record(const Type& type, bool is_parameter, int depth) {
  if (type.fields.empty() || depth >= max_spelling_depth) return "table";
  std::string fields;
  for (const Field& field : type.fields) {
    fields += concat({fields.empty() ? "" : ", ", field.name, is_parameter ? "?: " : ": ",
                      spelling_of(field.type(), is_parameter, depth + 1)});
  }
  return concat({"{ ", fields, " }"});
}

std::string spelling_of_enumeration(const Type& type) {
  std::string names;
  for (int number = 0; number < named_enumerator_limit; ++number) {
    const std::string_view name = enumerator_name(type, number);
    if (!name.empty()) names += concat({names.empty() ? "" : "|", '"', name, '"'});
  }
  return names.empty() ? "integer" : concat({'(', names, ')'});
}

std::string spelling_of(const Type& type, bool is_parameter, int depth) {
  const auto inner = [&](TypeRef part) { return spelling_of(part(), is_parameter, depth + 1); };
  if (is_process_handle(type)) return "tw.Process";
  if (&type == &type_of<IVec2>()) return "tw.Vec2";
  if (&type == &type_of<Color>() && is_parameter) return "(tw.Color|string)";
  if (is_tuple_type(type) || &type == &type_of<Entity>() || &type == &type_of<Mask>()) {
    return concat({"tw.", type.name});
  }
  switch (type.kind) {
    case TypeKind::boolean:
      return "boolean";
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
      return "integer";
    case TypeKind::real:
      return "number";
    case TypeKind::text:
    case TypeKind::name:
      return "string";
    case TypeKind::enumeration:
      return spelling_of_enumeration(type);
    case TypeKind::record:
      return spelling_of_record(type, is_parameter, depth);
    case TypeKind::list:
      return inner(type.element) + "[]";
    case TypeKind::optional:
      return inner(type.element) + "?";
    case TypeKind::map:
      return concat({"table<", inner(type.key), ", ", inner(type.element), '>'});
    case TypeKind::wrapper:
      return inner(type.element);
    case TypeKind::custom:
      break;
  }
  return "any";
}

/// At the commas that no bracket encloses.
std::vector<std::string_view> split_parameters(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t begin = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (std::string_view("({<").find(text[at]) != std::string_view::npos) ++depth;
    if (std::string_view(")}>").find(text[at]) != std::string_view::npos) --depth;
    if (text[at] != ',' || depth != 0) continue;
    parts.push_back(text.substr(begin, at - begin));
    begin = std::min(text.find_first_not_of(' ', at + 1), text.size());
  }
  if (begin < text.size()) parts.push_back(text.substr(begin));
  return parts;
}

Json describe_parameter(std::string_view text, TypeRef bound) {
  const std::size_t colon = text.find(": ");
  std::string_view name = text.substr(0, colon);
  std::string type(colon != std::string_view::npos ? text.substr(colon + 2) : "any");
  bool is_optional = name.ends_with('?');
  if (is_optional) name.remove_suffix(1);
  if (bound != nullptr) {
    const bool wraps = bound().kind == TypeKind::optional;
    type = spelling_of(wraps ? bound().element() : bound(), true);
    is_optional = is_optional || wraps || bound().kind == TypeKind::record;
  }
  return Json::object({{"name", name}, {"type", type}, {"optional", is_optional}});
}

Json describe_function(const Function& function) {
  const Signature signature(function.tw_signature);
  Json parameters = Json::array();
  std::size_t index = signature.is_method ? 1 : 0;
  for (const std::string_view text : split_parameters(signature.parameters)) {
    const bool is_bound = index < function.tw_parameters.size();
    parameters.push_back(
        describe_parameter(text, is_bound ? function.tw_parameters[index++] : nullptr));
  }
  std::string result(signature.result);
  if (result.empty() && function.tw_result != nullptr) {
    result = spelling_of(function.tw_result(), false);
  }
  constexpr std::array sides{"both", "game", "view"};
  return Json::object(
      {{"owner", concat({"tw", signature.owner.empty() ? "" : ".", signature.owner})},
       {"name", signature.name},
       {"method", signature.is_method},
       {"description", function.tw_description},
       {"side", sides.at(static_cast<std::size_t>(function.tw_side))},
       {"parameters", parameters},
       {"returns", result}});
}

}  // namespace

Json describe_functions() {
  Json functions = Json::array();
  for (const Function* function : list_functions()) {
    functions.push_back(describe_function(*function));
  }
  return functions;
}

}  // namespace tw::lua
