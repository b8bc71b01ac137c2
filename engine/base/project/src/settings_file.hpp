#pragma once

#include <string>
#include <vector>

#include <tickwork/content/content.hpp>

namespace tw {

/// Reads project.json into `content`, and returns the paths that it says to ignore.
std::vector<std::string> read_settings_file(const Json& file, Content& content,
                                            Diagnostics& problems);

}  // namespace tw
