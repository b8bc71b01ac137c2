#pragma once

#include <optional>
#include <string>
#include <system_error>

// Each system writes these, and what the public headers declare that no portable file defines.

namespace tw::host {

/// Nothing if it does not exist.
[[nodiscard]] std::optional<std::string> follow_links(const std::string& path);
/// Fails if there is one. Only this user may enter it.
[[nodiscard]] bool make_private_folder(const std::string& path);
/// `std::errc::not_supported` if this disk cannot.
[[nodiscard]] std::error_code exchange_in_one_step(const std::string& first,
                                                   const std::string& second);

}  // namespace tw::host
