#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tw::cook {

/// `*` and `?` stay within a folder, and `**` crosses folders. A pattern also matches all that is
/// below what it matches, so "art" takes the folder.
[[nodiscard]] bool matches_pattern(std::string_view pattern, std::string_view path);
[[nodiscard]] bool has_wildcards(std::string_view pattern);

/// The same for two names that a disk which ignores case would take for one.
[[nodiscard]] std::string fold_case(std::string_view text);

/// Why Windows cannot store this path, or empty text.
[[nodiscard]] std::string windows_objection(std::string_view path);

/// Sixteen hexadecimal digits.
[[nodiscard]] std::optional<std::uint64_t> parse_hex(std::string_view digits);

/// The same as `to_hex`, with no allocation of its own.
void append_hex(std::string& out, std::uint64_t value);

/// From the last dot of the file's name, or empty text.
[[nodiscard]] std::string_view extension_of(std::string_view path);

/// Screenshots and the files of editors land beside project.json, and are no assets there.
[[nodiscard]] bool is_stray_at_top(std::string_view extension);

}  // namespace tw::cook
