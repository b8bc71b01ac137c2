#pragma once

#include <tickwork/json/json_reader.hpp>
#include <tickwork/project/project.hpp>

namespace tw {

/// Reads project.json into `content`, and returns what is only for the cooker.
ContentRules read_settings_file(const Json& file, Content& content, Diagnostics& problems);

/// The members "ignore", "content" and "import".
[[nodiscard]] ContentRules read_content_rules(ObjectReader& project, Diagnostics& problems);

}  // namespace tw
