#pragma once

#include "reach.hpp"

namespace tw::cook {

/// From a root to the asset with this name, path or ID.
[[nodiscard]] Result<std::vector<Cook::Link>> chain_to(Catalogue& catalogue, const Reach& reach,
                                                       std::string_view asset);

}  // namespace tw::cook
