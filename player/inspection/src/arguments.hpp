#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tickwork/core/fault.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/state/diff.hpp>

// A request that cannot be met throws a `Fault`, which becomes its answer.

namespace tw::inspection {

template <class T>
T or_refuse(Result<T> result) {
  if (!result) throw Fault(std::move(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

[[noreturn]] inline void refuse(std::string code, std::string message, std::string remedy = {}) {
  throw Fault(
      {.code = std::move(code), .message = std::move(message), .remedy = std::move(remedy)});
}

inline const Json& argument(const Json& arguments, std::string_view name) {
  const Json* found = arguments.find(name);
  if (found == nullptr) refuse("inspect.bad_request", concat({"the request needs '", name, "'"}));
  return *found;
}

inline std::int64_t tick_argument(const Json& arguments, std::string_view name) {
  constexpr std::int64_t limit = std::int64_t{1} << 60U;
  return or_refuse(read_int(argument(arguments, name), concat({"'", name, "'"}), -limit, limit));
}

inline std::string text_argument(const Json& arguments, std::string_view name) {
  return std::string(or_refuse(read_string(argument(arguments, name), concat({"'", name, "'"}))));
}

inline std::string path_argument(const Json& arguments) {
  std::string path = text_argument(arguments, "path");
  or_refuse(find_at_path(Json(), path));
  return path;
}

}  // namespace tw::inspection
