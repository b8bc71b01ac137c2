#pragma once

#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>

namespace tw {

/// Checks a value against a JSON Schema that uses only `type`, `enum`, `const`, `minimum`,
/// `maximum`, `items`, `properties`, `required`, `additionalProperties`, and an `anyOf` whose
/// choices differ in the constant "op". `what` names the value in the message.
[[nodiscard]] Result<> check_shape(const Json& value, const Json& shape, std::string_view what);

/// For JSON that is written in the program.
[[nodiscard]] Json json_literal(std::string_view text);

[[nodiscard]] Json to_json(const Diagnostics& diagnostics);

/// These read a member that a shape has checked.
[[nodiscard]] std::string text_or(const Json& object, std::string_view key,
                                  std::string_view fallback = {});
[[nodiscard]] std::int64_t integer_or(const Json& object, std::string_view key,
                                      std::int64_t fallback);
[[nodiscard]] bool flag_or(const Json& object, std::string_view key, bool fallback = false);

}  // namespace tw
