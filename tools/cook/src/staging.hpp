#pragma once

#include <string_view>

#include "packer.hpp"

namespace tw::cook {

/// Puts the packs, the manifest and their index in `folder`.
[[nodiscard]] Result<> stage_content(const StepSetup& setup, const Packer& packer,
                                     std::uint64_t source_hash, std::string_view folder);

}  // namespace tw::cook
