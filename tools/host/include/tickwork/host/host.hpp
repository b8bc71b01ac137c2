#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The system that the tools run on. Every path that this module gives is UTF-8, with '/'.

namespace tw::host {

#ifdef _WIN32
inline constexpr std::string_view target = "windows";
inline constexpr std::string_view program_suffix = ".exe";
#else
inline constexpr std::string_view target = "linux";
inline constexpr std::string_view program_suffix;
#endif

/// Empty if it is not set.
[[nodiscard]] std::string variable(const char* name);

/// Differs from that of every other living thread on the machine.
[[nodiscard]] std::uint64_t thread_id();
/// By Unicode's rule, whatever the user's language.
[[nodiscard]] char32_t lower_case(char32_t letter);

[[nodiscard]] std::string this_program();
/// Such as "tickwork-cook", in the folder of this program.
[[nodiscard]] std::string neighbour_program(std::string_view name);

/// The user's. "." if there is none.
[[nodiscard]] std::string home_folder();
/// Tickwork's own folders among the user's. They may not exist yet.
[[nodiscard]] std::string settings_folder();
[[nodiscard]] std::string cache_folder();

}  // namespace tw::host
