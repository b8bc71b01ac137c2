#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <tickwork/json/json.hpp>

// Reading what a player answers.

namespace tw::editor {

/// A value in one short line. Null stands for one that does not exist.
[[nodiscard]] std::string brief(const Json* value);

/// Each is empty or 0 if `object` has no such member.
[[nodiscard]] std::string text_of(const Json& object, std::string_view key);
[[nodiscard]] std::int64_t number_of(const Json& object, std::string_view key);
[[nodiscard]] std::span<const Json> items_of(const Json& object, std::string_view key);

}  // namespace tw::editor
