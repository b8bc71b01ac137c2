#pragma once

#include <array>
#include <optional>
#include <string>

#include <tickwork/math/vec.hpp>
#include <tickwork/player/player.hpp>
#include <tickwork/render/profile.hpp>

namespace tw::window {

/// Two whole numbers from 1 to 8192, with an x between them.
[[nodiscard]] std::optional<IVec2> parse_size(std::string_view text);

inline constexpr auto flag_list = std::to_array<FrontendFlag>({
    {"--fullscreen", "", "Start with the whole screen"},
    {"--colliders", "", "Draw the outlines of bodies, characters and joints"},
    {"--language", "TAG", "The language of the game's texts, such as ru, in place of the system's"},
    {"--mute", "", "Play no sound"},
    {"--window-size", "WxH", "The size of the window and of --screenshot, such as 1280x720",
     [](std::string_view text) { return parse_size(text).has_value(); }},
    {"--window-side", "left|right", "Keep the window to that half of the desktop",
     [](std::string_view text) { return text == "left" || text == "right"; }},
    {"--renderer", "PROFILE", "How 3D is drawn, at most: baseline, gpu_driven or advanced",
     [](std::string_view text) { return parse_render_profile(text).has_value(); }},
    {"--user-folder", "DIR", "Where your bindings, quick save and screenshots are kept"},
});

struct WindowFlags {
  bool fullscreen = false;
  bool mute = false;
  bool colliders = false;
  std::optional<IVec2> size;
  std::optional<float> across;
  std::string user_folder;
  std::string language;
  std::optional<RenderProfile> profile;

  /// As given, or else the largest whole multiple of the view that fits in 1280 by 960.
  [[nodiscard]] IVec2 screenshot_size(IVec2 view_size) const;
};

[[nodiscard]] WindowFlags read_window_flags(const PlayerOptions& options);

}  // namespace tw::window
