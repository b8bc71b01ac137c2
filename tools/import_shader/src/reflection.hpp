#pragma once

#include <array>
#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/shader_asset/shader_asset.hpp>

namespace tw::slang {

/// As Slang spells them, in the order of `ShaderStage`.
inline constexpr std::array<std::string_view, 5> stage_names = {"vertex", "fragment", "compute",
                                                                "amplification", "mesh"};

/// Joins what the compiler wrote: a SPIR-V module, and its reflection as JSON.
[[nodiscard]] Result<ShaderVariant> read_variant(std::string_view spirv,
                                                 std::string_view reflection);

}  // namespace tw::slang
