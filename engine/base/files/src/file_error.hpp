#pragma once

#include <cstddef>
#include <string_view>
#include <system_error>

#include <tickwork/core/result.hpp>

namespace tw {

/// "cannot <verb>: <cause>", with a code and a remedy for the usual causes.
[[nodiscard]] tl::unexpected<Diagnostic> file_error(std::string_view verb, std::string_view path,
                                                    std::error_code error);
[[nodiscard]] tl::unexpected<Diagnostic> file_error(std::string_view verb, std::string_view path,
                                                    std::errc error);

[[nodiscard]] tl::unexpected<Diagnostic> file_too_large(std::string_view path,
                                                        std::size_t max_size_bytes);

}  // namespace tw
