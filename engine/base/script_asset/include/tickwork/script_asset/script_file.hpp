#pragma once

#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>

namespace tw {

/// The text to ship for a .lua file as an editor saved it: UTF-8 with or without a byte-order mark,
/// or UTF-16 with one, and any line endings. So no checkout's line endings reach a hash.
[[nodiscard]] Result<std::string> read_script_file(std::string_view bytes, std::string_view path);

}  // namespace tw
