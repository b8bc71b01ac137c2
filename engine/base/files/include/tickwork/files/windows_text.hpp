#pragma once

#include <span>
#include <string>
#include <string_view>

// Text as Windows takes and gives it. These are defined only there.

namespace tw::windows {

[[nodiscard]] std::wstring widened(std::string_view text);
[[nodiscard]] std::string narrowed(std::wstring_view text);
/// From which a child's C runtime gets each word back as it is.
[[nodiscard]] std::wstring command_line(std::span<const std::string> words);

}  // namespace tw::windows
