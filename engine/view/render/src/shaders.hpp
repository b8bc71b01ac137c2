#pragma once

#include <cstdint>
#include <span>

namespace tw::gpu {

// The SPIR-V of each file in shaders/. The build writes the definitions.
[[nodiscard]] std::span<const std::uint32_t> quads_shader();
[[nodiscard]] std::span<const std::uint32_t> rewind_shader();

}  // namespace tw::gpu
