#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

namespace tw {

/// stb_truetype trusts a file's offsets and counts, so they are checked first. Gives what is wrong.
[[nodiscard]] std::optional<std::string> find_font_damage(std::span<const std::byte> file);

}  // namespace tw
