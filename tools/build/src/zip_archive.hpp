#pragma once

#include <string>

#include "job.hpp"

namespace tw::build {

/// Puts a folder's files in a ZIP, under the folder `top`. The same files give the same bytes.
void write_zip(Job& job, const std::string& folder, std::string_view top, const std::string& path);
[[nodiscard]] bool is_our_zip(const std::string& path);

}  // namespace tw::build
