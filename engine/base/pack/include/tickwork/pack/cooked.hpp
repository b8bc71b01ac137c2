#pragma once

#include <string>
#include <string_view>

#include <tickwork/content/content.hpp>
#include <tickwork/core/result.hpp>

// The cooked forms of the kinds that `Content` has by itself. None holds its own name.

namespace tw {

[[nodiscard]] std::string write_cooked(const SheetAsset& sheet);  ///< The kind "sheet".
[[nodiscard]] std::string write_cooked(const PoolAsset& pool);    ///< "pool"
/// "scene", "prefab" or "data". It keeps each value's line and column in `file`.
[[nodiscard]] std::string write_cooked_json(const Json& json, std::string_view file);
/// "settings": what project.json gave `content`, the data of modules too.
[[nodiscard]] std::string write_cooked_settings(const Content& content);

[[nodiscard]] Result<SheetAsset> read_cooked_sheet(Name name, std::string_view bytes);
[[nodiscard]] Result<PoolAsset> read_cooked_pool(Name name, std::string_view bytes);
/// `folder` goes before the file of each place.
[[nodiscard]] Result<Json> read_cooked_json(std::string_view bytes, std::string_view folder = {});
[[nodiscard]] Result<> read_cooked_settings(std::string_view bytes, Content& content,
                                            std::string_view folder = {});

}  // namespace tw
