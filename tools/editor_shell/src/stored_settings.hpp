#pragma once

#include <string>

#include <tickwork/json/json.hpp>

// Conveniences, such as the layout. Losing one costs little, so neither function fails.

namespace tw::editor {

/// An empty object if the file is missing, damaged or of another version.
[[nodiscard]] Json read_settings(const std::string& path);
void write_settings(const std::string& path, Json settings);
/// The texts in one of its lists.
[[nodiscard]] std::vector<std::string> texts_in(const Json& settings, std::string_view key);
[[nodiscard]] Json list_of(std::span<const std::string> texts);

}  // namespace tw::editor
