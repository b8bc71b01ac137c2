#pragma once

#include <span>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>

namespace tw {

/// A client's path, tidied, from the project's folder. It is refused if it leads outside, by ".."
/// or by a link, or to a name that starts with a dot.
[[nodiscard]] Result<std::string> path_in_project(std::string_view project, std::string_view path);

/// The full path of something that exists in the project or in one of `folders`. A relative path is
/// tried in each in turn.
[[nodiscard]] Result<std::string> path_to_import(std::string_view project,
                                                 std::span<const std::string> folders,
                                                 std::string_view path);

}  // namespace tw
