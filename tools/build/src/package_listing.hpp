#pragma once

#include <map>
#include <optional>
#include <string>

#include "disk.hpp"

namespace tw::build {

/// The file that lists what the service put in a folder, and so marks the folder as its own.
inline constexpr std::string_view listing_name = "tickwork-package.json";

/// The hash of each file, by its path in the folder.
using Listing = std::map<std::string, std::string>;

[[nodiscard]] bool is_package(const std::string& folder);
/// Nothing if the folder has none, or a damaged one.
[[nodiscard]] std::optional<Listing> read_listing(Disk& disk, const std::string& folder);
/// Lists all that is in the folder now, after the members of `about`.
void write_listing(Disk& disk, const std::string& folder,
                   const std::map<std::string, std::string>& about);
/// Fails unless the folder holds what its listing says, byte for byte.
void verify_listing(Disk& disk, const std::string& folder);

}  // namespace tw::build
