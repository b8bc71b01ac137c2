#pragma once

#include <string_view>

#include <tickwork/content/content.hpp>
#include <tickwork/core/result.hpp>

namespace tw {

struct CookedAsset {
  std::string_view kind;
  Name name;
  std::string_view bytes;
  std::string_view source_folder;  ///< Goes before the file of each place that it holds.
};

/// Reads one cooked asset into `content`. The bytes are not kept.
[[nodiscard]] Result<> add_cooked(Content& content, const CookedAsset& asset);
[[nodiscard]] Result<> add_cooked(Content& content, std::string_view kind, Name name,
                                  std::string_view bytes);

}  // namespace tw
