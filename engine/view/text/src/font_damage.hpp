#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

namespace tw {

/// 0, unless the file is a collection of fonts.
[[nodiscard]] std::size_t first_font_offset(std::span<const std::byte> file);

/// stb_truetype trusts a file's offsets and counts, so they are checked first. Gives what is wrong.
[[nodiscard]] std::optional<std::string> find_font_damage(std::span<const std::byte> file);

}  // namespace tw
