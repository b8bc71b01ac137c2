#pragma once

#include <string>
#include <string_view>

#include <tickwork/json/json.hpp>

// What the service knows about an entity's description beyond the game's schema.

namespace tw::editing {

/// The kind of asset that a path such as "sprite.sheet" names. Empty if it names none.
[[nodiscard]] std::string_view asset_kind_at(std::string_view path);
/// Whether what this importer makes will do where that kind is wanted.
[[nodiscard]] bool gives_asset_kind(std::string_view importer, std::string_view kind);

/// The schema's name for the type of a member of project.json's "keys".
[[nodiscard]] std::string type_of_declared_key(const Json& declaration);

}  // namespace tw::editing
