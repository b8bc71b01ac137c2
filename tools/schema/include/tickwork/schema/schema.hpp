#pragma once

#include <tickwork/content/content.hpp>
#include <tickwork/json/json.hpp>

namespace tw {

/// All that is in this program's catalogue, with the project's actions and declared keys.
[[nodiscard]] Json make_schema(const Content& content);

}  // namespace tw
