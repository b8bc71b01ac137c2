#pragma once

#include <tickwork/importer/importer.hpp>

// Each gives a "tile_map", and the facts `tiles`, `layers`, `objects`, `width` and `height`.

namespace tw {

/// Tiled's maps, as XML or JSON.
extern const Importer tiled_importer;
/// An LDtk project gives its first world, and each level and world as a part.
extern const Importer ldtk_importer;

}  // namespace tw
