#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace tw {

/// How 3D is drawn. Each needs all that the one before needs, and more.
enum class RenderProfile : std::uint8_t {
  baseline,    ///< The CPU culls.
  gpu_driven,  ///< The GPU culls, and drops what is hidden too. The picture is the same.
  advanced,    ///< Shadows are traced by rays.
};

inline constexpr std::array<std::string_view, 3> render_profile_names{"baseline", "gpu_driven",
                                                                      "advanced"};

[[nodiscard]] constexpr std::string_view name_of(RenderProfile profile) {
  return render_profile_names[static_cast<std::size_t>(profile)];
}

[[nodiscard]] constexpr std::optional<RenderProfile> parse_render_profile(std::string_view name) {
  for (std::size_t index = 0; index < render_profile_names.size(); ++index) {
    if (render_profile_names[index] == name) return static_cast<RenderProfile>(index);
  }
  return std::nullopt;
}

}  // namespace tw
