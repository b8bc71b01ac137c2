#pragma once

#include <string>
#include <vector>

#include "packer.hpp"

namespace tw::cook {

/// The step of project.json, then one for each unit and each pack.
[[nodiscard]] std::vector<CookStep> list_steps(std::uint64_t settings_hash,
                                               std::uint64_t earlier_settings_hash,
                                               const std::deque<Unit>& units,
                                               const std::vector<Pack>& packs);

/// Adds those that `told` lacks at its end, in the order of their places.
void add_new_problems(Diagnostics found, Diagnostics& told);

}  // namespace tw::cook
