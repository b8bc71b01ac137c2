#pragma once

#include <string>
#include <string_view>

namespace tw {

/// Appends some of standard input, waiting up to `timeout_ms` for it. False at its end.
[[nodiscard]] bool read_standard_input(std::string& text, int timeout_ms);
/// In one piece, whatever other threads print.
void write_standard_output(std::string_view text);

}  // namespace tw
