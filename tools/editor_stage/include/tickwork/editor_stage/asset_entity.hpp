#pragma once

#include <optional>
#include <string_view>

#include <tickwork/json/json.hpp>

namespace tw::editor {

/// The entity that shows an asset, with no place yet: a sprite for an image, an instance for a
/// prefab. `kind` is its importer's name. Nothing for a kind that no entity shows, such as a font.
[[nodiscard]] std::optional<Json> entity_for_asset(std::string_view name, std::string_view kind);

}  // namespace tw::editor
