#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tw {

/// For a call into <filesystem>, which on Windows does not take plain text for UTF-8.
[[nodiscard]] inline std::filesystem::path native_path(std::string_view path) {
#ifdef _WIN32
  return std::u8string(path.begin(), path.end());
#else
  return path;
#endif
}

}  // namespace tw
