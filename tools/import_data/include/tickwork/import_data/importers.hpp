#pragma once

#include <tickwork/importer/importer.hpp>

// The importers of the JSON files that are the engine's own.

namespace tw {

extern const Importer scene_importer;
extern const Importer prefab_importer;
extern const Importer data_importer;
extern const Importer pool_importer;
extern const Importer sheet_importer;
extern const Importer layout_importer;
extern const Importer theme_importer;
extern const Importer strings_importer;

}  // namespace tw
