#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tw {

[[nodiscard]] std::string to_base64(std::string_view bytes);
/// Skips white space, and needs no padding. Nothing if the text is anything else.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace tw
