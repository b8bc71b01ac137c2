#pragma once

#include <tickwork/content/assets.hpp>

namespace tw {

/// Cuts up `image` as the file says. The sheet has no name yet, and is sound unless a problem was
/// reported. The file's own "image" is the caller's to resolve.
[[nodiscard]] SheetAsset read_sheet_file(const Json& file, const ImageAsset& image,
                                         Diagnostics& problems);

}  // namespace tw
