#pragma once

#include <cstdint>
#include <span>

namespace tw::gpu {

// The SPIR-V of each file in shaders/. The build writes the definitions.
[[nodiscard]] std::span<const std::uint32_t> casters_shader();
[[nodiscard]] std::span<const std::uint32_t> cull_shader();
[[nodiscard]] std::span<const std::uint32_t> depth_shader();
[[nodiscard]] std::span<const std::uint32_t> markers_shader();
[[nodiscard]] std::span<const std::uint32_t> post_shader();
[[nodiscard]] std::span<const std::uint32_t> pyramid_shader();
[[nodiscard]] std::span<const std::uint32_t> quads_shader();
[[nodiscard]] std::span<const std::uint32_t> rewind_shader();
[[nodiscard]] std::span<const std::uint32_t> sky_shader();
[[nodiscard]] std::span<const std::uint32_t> standard_shader();
[[nodiscard]] std::span<const std::uint32_t> standard_traced_shader();

}  // namespace tw::gpu
