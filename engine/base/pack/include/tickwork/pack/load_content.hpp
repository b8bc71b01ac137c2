#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/content/content.hpp>
#include <tickwork/core/result.hpp>

namespace tw {

/// The file in a content folder that lists its packs. Its bytes change whenever any asset does.
inline constexpr std::string_view content_index_name = "content.index";

/// Maps, verifies and reads the packs of a cooked folder. A pack that is missing, damaged or from
/// another build is refused by name. No file stays open, so call it again to reload.
[[nodiscard]] Result<Content> load_content(std::string_view folder);

/// Cheap enough to poll: it differs once the folder holds another build, and is 0 if it holds none.
[[nodiscard]] std::uint64_t content_revision(std::string_view folder);

}  // namespace tw
