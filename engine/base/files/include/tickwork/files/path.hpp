#pragma once

#include <string>
#include <string_view>

// Paths as text: none of these looks at a disk.

namespace tw {

/// `name` alone if it is absolute, or if `folder` is empty or ".".
[[nodiscard]] std::string join_path(std::string_view folder, std::string_view name);
/// "." for a bare name.
[[nodiscard]] std::string_view parent_path(std::string_view path);
[[nodiscard]] std::string_view file_name(std::string_view path);
/// Without doubled or trailing slashes, "." parts, or the ".." parts that can be cancelled.
[[nodiscard]] std::string normal_path(std::string_view path);

}  // namespace tw
