#include "window_flags.hpp"

#include <algorithm>
#include <charconv>

namespace tw::window {
namespace {

constexpr int max_window_side = 8192;

/// 0 if the text is anything else.
int parse_side(std::string_view text) {
  int side = 0;
  const char* const stop = std::from_chars(text.data(), text.data() + text.size(), side).ptr;
  const bool whole = stop == text.data() + text.size();
  return whole && side > 0 && side <= max_window_side ? side : 0;
}

}  // namespace

std::optional<IVec2> parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) return std::nullopt;
  const IVec2 size{parse_side(text.substr(0, cross)), parse_side(text.substr(cross + 1))};
  return size.x != 0 && size.y != 0 ? std::optional(size) : std::nullopt;
}

IVec2 WindowFlags::screenshot_size(IVec2 view_size) const {
  return size.value_or(view_size * std::max(std::min(1280 / view_size.x, 960 / view_size.y), 1));
}

WindowFlags read_window_flags(const PlayerOptions& options) {
  WindowFlags flags;
  for (const auto& [name, value] : options.frontend_flags) {
    if (name == "--fullscreen") flags.fullscreen = true;
    if (name == "--colliders") flags.colliders = true;
    if (name == "--language") flags.language = value;
    if (name == "--mute") flags.mute = true;
    if (name == "--user-folder") flags.user_folder = value;
    if (name == "--renderer") flags.profile = parse_render_profile(value);
    if (name == "--window-side") flags.across = value == "left" ? 0.0F : 1.0F;
    if (name == "--window-size") flags.size = parse_size(value);
  }
  return flags;
}

}  // namespace tw::window
