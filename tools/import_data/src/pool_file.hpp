#pragma once

#include <vector>

#include <tickwork/content/assets.hpp>

namespace tw {

/// The pool's cycle, which is empty only if a problem was reported.
[[nodiscard]] std::vector<Name> read_pool_file(const Json& file, Diagnostics& problems);

}  // namespace tw
