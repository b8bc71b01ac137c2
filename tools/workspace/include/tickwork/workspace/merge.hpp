#pragma once

#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>

namespace tw {

/// Merges two versions of a scene or prefab that grew from `base`, entity by entity and value by
/// value. `path` gives the kind. It fails, and says where, if both changed one thing differently.
[[nodiscard]] Result<std::string> merge_documents(std::string_view path, const std::string& base,
                                                  const std::string& ours,
                                                  const std::string& theirs);

}  // namespace tw
