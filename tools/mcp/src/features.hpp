#pragma once

#include <optional>
#include <string_view>

#include <tickwork/json/json.hpp>

// The service's calls as tools, and the manual as resources.

namespace tw::mcp {

inline constexpr std::string_view schema_uri = "tickwork://schema";

[[nodiscard]] Json list_tools();
/// From the service's result.
[[nodiscard]] Json tool_result(Json result);

[[nodiscard]] Json list_resources();
/// Nothing if there is no such page.
[[nodiscard]] std::optional<Json> read_manual(std::string_view uri);
[[nodiscard]] Json resource_contents(std::string_view uri, std::string_view mime_type,
                                     std::string text);

}  // namespace tw::mcp
