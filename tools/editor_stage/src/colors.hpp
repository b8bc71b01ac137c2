#pragma once

#include <array>

#include <tickwork/math/color.hpp>

namespace tw::editor {

inline constexpr std::array axis_colors{Color::rgb(0xf5535f), Color::rgb(0x8bd450),
                                        Color::rgb(0x4d9bff)};
inline constexpr Color selection_color = Color::rgb(0xffa53d);
inline constexpr Color lit_handle_color = Color::rgb(0xfff27a);
inline constexpr Color camera_color = Color::rgb(0xb9a0ff);
/// Under handles and icons, so that they show on any ground.
inline constexpr Color backing_color = Color::rgba(0x101216a0);

}  // namespace tw::editor
