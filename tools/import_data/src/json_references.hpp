#pragma once

#include <optional>

#include <tickwork/importer/importer.hpp>

namespace tw {

/// The source, with each "id:..." replaced by that asset's name.
[[nodiscard]] std::optional<Json> read_with_names(Import& import);

/// Refers to what the members of an entity, its children and its overrides must find.
void refer_to_entity_assets(Import& import, const Json& entity);

/// Offers every text and key as a reference: a field or a game's own data may name any asset.
void refer_to_any_text(Import& import, const Json& file);

}  // namespace tw
