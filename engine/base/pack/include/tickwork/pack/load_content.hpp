#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/content/content.hpp>
#include <tickwork/core/result.hpp>

namespace tw {

/// The file in a content folder that lists its packs. Its bytes change whenever any asset does.
inline constexpr std::string_view content_index_name = "content.index";

/// Maps, verifies and reads the packs of a cooked folder. A pack that is missing, damaged or from
/// another build is refused by name. No file stays open, so call it again to reload. Places in
/// scenes and settings are given from `source_folder`, the project's.
[[nodiscard]] Result<Content> load_content(std::string_view folder,
                                           std::string_view source_folder = {});

/// Cheap enough to poll: it differs once the folder holds other assets, and is 0 if it holds none.
[[nodiscard]] std::uint64_t content_revision(std::string_view folder);

/// Of the gameplay's source text when the folder was cooked; 0 if unknown.
[[nodiscard]] std::uint64_t content_source_hash(std::string_view folder);

}  // namespace tw
