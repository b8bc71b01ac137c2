#pragma once

#include <string_view>

namespace tw {

/// Comes before each line of JSON that a player sends, to set it apart from what the game prints.
inline constexpr std::string_view inspection_mark = "\036tickwork ";

}  // namespace tw
